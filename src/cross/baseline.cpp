#include "cross/baseline.h"

#include <cmath>
#include <iterator>
#include <numeric>

#include "cross/age_edges.h"

namespace storedinfo {
namespace {

// The target's age has fine bins of its own, and is cut into quarters where it meets another term.
constexpr std::size_t kMostOwnBins = 24;
constexpr std::size_t kQuarters = 4;

// The last interval and the running mean each have this many classes. The mean gives the newest
// interval this weight, and so tells a bout from a pause within a few events.
constexpr std::size_t kPastBins = 8;
constexpr double kNewestWeight = 0.25;
constexpr double kMedianRank = 0.5;  // It stands in for both before a session's first interval.

// A source can take credit for whatever these bins hide of a given train, so they are the finest.
constexpr std::size_t kMostGivenBins = 48;
constexpr std::size_t kGivenShares = 16;

// How firmly factors are drawn towards their mean, in events. The slight prior keeps a state
// without events from ruling them out. The past has many states and weak effects, and would
// otherwise fit noise.
constexpr double kSlightPrior = 1;
constexpr double kPastPrior = 8;

// The effects of this many of a given train's last events add up. Their fit need only be rough,
// since the model's factors then rescale it.
constexpr std::size_t kGivenDepth = 6;
constexpr int kEffectRounds = 20;

// That fit starts with about half of the rate in the constant, and the rest shared by the events.
constexpr double kFirstConstant = 0.5;
constexpr double kFirstEffect = 0.1;

// Bins that follow the target's rate, cut again into equal shares of its events. The shares serve
// where an age matters only together with another.
AgeEdges known_edges(const Train& train, const Windows& windows, std::size_t most,
                     std::size_t shares) {
  const AgeProfile ages(train, windows);
  const AgeEdges by_share = ages.edges_by_share(shares);
  const AgeEdges by_rate = ages.edges_by_rate(most);
  AgeEdges edges;
  std::set_union(by_share.begin(), by_share.end(), by_rate.begin(), by_rate.end(),
                 std::back_inserter(edges));
  return edges;
}

// Cuts a track wherever another changes.
Track cut_by(const Track& track, const Track& other) {
  Track cut;
  cut.reserve(track.size() + other.size());
  Tick now = 0;
  overlap(track.data(), other, 0, [&](const Piece& piece, const Piece&, Tick length, bool event) {
    cut.push_back({now += length, piece.state, event});
  });
  return cut;
}

// Calls `visit(index, length, piece)` for each piece.
template <typename Visit>
void each_piece(const Track& track, Visit visit) {
  Tick now = 0;
  for (std::size_t i = 0; i < track.size(); now = track[i++].end) {
    visit(i, static_cast<double>(track[i].end - now), track[i]);
  }
}

// The state of `other` during each piece of a track that has been cut by it.
CellStates states_of(const Track& other, const Track& track) {
  CellStates states(track.size());
  const Piece* piece = other.data();
  for (std::size_t i = 0; i < track.size(); ++i) {
    states[i] = piece->state;
    piece += static_cast<int>(piece->end == track[i].end);
  }
  return states;
}

// For each of the target's bins of age, the share of its events that come before the bin's middle.
std::vector<double> shares_below(const Track& track, std::size_t bins, std::size_t events) {
  std::vector<double> shares(bins + 1);
  for (const Piece& piece : track) shares[piece.state + 1] += piece.event ? 1 : 0;
  std::partial_sum(shares.begin(), shares.end(), shares.begin());
  for (std::size_t bin = 0; bin < bins; ++bin) {
    shares[bin] = (shares[bin] + shares[bin + 1]) / static_cast<double>(2 * events + 1);
  }
  return shares;
}

// The factors for the level, the target's age, its last interval and a running mean of its
// intervals. It leaves the track's states as quarters of age.
std::vector<RateFactor> own_factors(Track& track, const Windows& windows, std::size_t bins,
                                    bool one_level) {
  const std::vector<double> ranks = shares_below(track, bins, count_events(windows));
  const auto bin_of = [](double rank, std::size_t count) {
    return static_cast<CellState>(rank * static_cast<double>(count));
  };
  CellStates level(track.size());
  CellStates age(track.size());
  CellStates last_interval(track.size());
  CellStates recent_intervals(track.size());
  std::size_t i = 0;
  Tick end = 0;
  double last = 0;
  double mean = 0;
  for (std::size_t window = 0; window < windows.size(); ++window) {
    if (window == 0 || windows[window].session != windows[window - 1].session)
      last = mean = kMedianRank;
    for (end += windows[window].length(); i < track.size() && track[i].end <= end; ++i) {
      const double rank = ranks[track[i].state];
      const CellState quarter = bin_of(rank, kQuarters);
      level[i] = one_level ? 0 : static_cast<CellState>(window);
      age[i] = track[i].state;
      last_interval[i] = quarter * kPastBins + bin_of(last, kPastBins);
      recent_intervals[i] = quarter * kPastBins + bin_of(mean, kPastBins);
      track[i].state = quarter;
      if (track[i].event) {
        last = rank;
        mean += (rank - mean) * kNewestWeight;
      }
    }
  }
  std::vector<RateFactor> factors;
  factors.push_back({std::move(age), bins, kSlightPrior});
  factors.push_back({std::move(level), windows.size()});
  factors.push_back({std::move(last_interval), kQuarters * kPastBins, kPastPrior, kQuarters});
  factors.push_back({std::move(recent_intervals), kQuarters * kPastBins, kPastPrior, kQuarters});
  return factors;
}

// Multiplies the rate by a constant plus an effect of each of a train's last few events, which
// depends on that event's age. `ages` has a track for each depth. The fit is by expectation and
// maximisation, as for a Hawkes process. Returns the bin of the event that counts most in each
// piece.
CellStates add_effects(const std::vector<Track>& ages, std::size_t bins, Track& track) {
  const std::size_t constant = bins;  // It takes the place of the oldest bin, which has no effect.
  std::vector<double> expected(bins + 1);
  std::vector<CellStates> at_events(ages.size());
  for (std::size_t depth = 0; depth < ages.size(); ++depth) {
    const CellStates states = states_of(ages[depth], track);
    each_piece(track, [&](std::size_t i, double length, const Piece& piece) {
      expected[states[i]] += length * piece.rate;
      if (depth == 0) expected[constant] += length * piece.rate;
      if (piece.event) at_events[depth].push_back(states[i]);
    });
  }
  std::vector<double> effects(bins + 1, kFirstEffect);
  effects[bins - 1] = 0;
  effects[constant] = kFirstConstant;
  for (int round = 0; round < kEffectRounds; ++round) {
    std::vector<double> credit(bins + 1);
    for (std::size_t event = 0; event < at_events[0].size(); ++event) {
      double sum = effects[constant];
      for (const CellStates& states : at_events) sum += effects[states[event]];
      const double each = 1 / sum;
      credit[constant] += each;
      for (const CellStates& states : at_events) credit[states[event]] += each;
    }
    for (std::size_t bin = 0; bin <= bins; ++bin) {
      effects[bin] *= expected[bin] > 0 ? credit[bin] / expected[bin] : 0;
    }
  }
  std::vector<double> sums(track.size(), effects[constant]);
  CellStates strongest = states_of(ages.front(), track);
  for (const Track& age : ages) {
    const CellStates states = states_of(age, track);
    for (std::size_t i = 0; i < track.size(); ++i) {
      sums[i] += effects[states[i]];
      if (effects[states[i]] > effects[strongest[i]]) strongest[i] = states[i];
    }
  }
  for (std::size_t i = 0; i < track.size(); ++i) track[i].rate *= static_cast<float>(sums[i]);
  return strongest;
}

}  // namespace

Baseline fit_baseline(const TrainPair& pair, const Windows& windows, bool one_level,
                      Workers& workers) {
  const AgeEdges own = known_edges(*pair.target, windows, kMostOwnBins, kQuarters);
  Track track = trace(*pair.target, own, windows);

  std::vector<std::size_t> given_bins;
  std::vector<std::vector<Track>> given_ages;
  for (const Train* train : pair.given) {
    const AgeEdges edges = known_edges(*train, windows, kMostGivenBins, kGivenShares);
    given_bins.push_back(edges.size() + 1);
    given_ages.emplace_back();
    for (std::size_t depth = 1; depth <= kGivenDepth; ++depth) {
      given_ages.back().push_back(trace(*train, edges, windows, depth));
      track = cut_by(track, given_ages.back().back());
      workers.checkpoint();
    }
  }

  std::vector<RateFactor> factors = own_factors(track, windows, own.size() + 1, one_level);
  const auto mean =
      static_cast<float>(count_events(windows)) / static_cast<float>(track.back().end);
  for (Piece& piece : track) piece.rate = mean;
  for (std::size_t i = 0; i < given_ages.size(); ++i) {
    const auto add_by_quarter = [&](CellStates states) {
      for (std::size_t j = 0; j < track.size(); ++j) {
        states[j] += track[j].state * given_bins[i];
      }
      factors.push_back({std::move(states), given_bins[i] * kQuarters, kSlightPrior, kQuarters});
    };
    add_by_quarter(add_effects(given_ages[i], given_bins[i], track));
    add_by_quarter(states_of(given_ages[i].front(), track));
  }

  RateModel model;
  double given_gain = 0;
  model.expected.resize(track.size());
  each_piece(track, [&](std::size_t i, double length, const Piece& piece) {
    model.expected[i] = static_cast<float>(length * piece.rate);
    if (!piece.event) return;
    model.event_cells.push_back(static_cast<Count>(i));
    given_gain += std::log(piece.rate / mean);
  });
  model.factors = std::move(factors);
  model.fit(workers);
  each_piece(track, [&](std::size_t i, double length, const Piece& /*piece*/) {
    track[i].rate = static_cast<float>(model.expected[i] / length);
  });
  return {std::move(track), std::move(model), given_gain};
}

}  // namespace storedinfo
