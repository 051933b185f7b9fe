#include "cross/baseline.h"

#include <cmath>
#include <iterator>
#include <numeric>

#include "cross/age_edges.h"

namespace storedinfo {
namespace {

constexpr std::size_t kOwnRows = 4;
constexpr std::size_t kPastBins = 8;
constexpr std::size_t kMostOwnBins = 24;
constexpr std::size_t kMostGivenBins = 48;
constexpr std::size_t kGivenShares = 16;

// How firmly factors are drawn towards 1, in events. Those with many states would otherwise fit
// noise, and take credit from the source.
constexpr double kSlightPrior = 1;
constexpr double kPastPrior = 8;
constexpr double kWindowPrior = 30;

// The effects of this many of a given train's last events add up.
constexpr std::size_t kGivenDepth = 6;
constexpr int kEffectRounds = 20;

using States = std::vector<std::uint32_t>;  // One for each piece.

struct Factor {
  Factor(States of_pieces, std::size_t count, double prior_events)
      : states(std::move(of_pieces)), values(count, 1), prior(prior_events) {}

  States states;
  std::vector<double> values;
  double prior;  // It is drawn towards 1 as if by this many events in each state.
};

// Bins that follow the target's rate, cut again into equal shares of its events. The shares serve
// where an age matters only together with another.
AgeBins known_bins(const Train& train, const Windows& stratum, std::size_t most,
                   std::size_t equal) {
  std::vector<double> shares;
  for (std::size_t i = 1; i < equal; ++i) {
    shares.push_back(static_cast<double>(i) / static_cast<double>(equal));
  }
  const std::vector<Tick> by_share = edges_by_share(train, stratum, shares);
  const std::vector<Tick> by_rate = edges_by_rate(train, stratum, most);
  std::vector<Tick> edges;
  std::set_union(by_share.begin(), by_share.end(), by_rate.begin(), by_rate.end(),
                 std::back_inserter(edges));
  return {train, std::move(edges)};
}

// Cuts a track wherever another changes.
Track cut_by(const Track& track, const Track& other) {
  Track cut;
  cut.reserve(track.size() + other.size());
  overlap(track.data(), other.data(), 0, track.back().end, 0,
          [&](Tick end, Tick /*length*/, const Piece& piece, const Piece& /*other*/) {
            cut.push_back({end, piece.state, piece.event && piece.end == end});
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
States states_of(const Track& other, const Track& track) {
  States states(track.size());
  const Piece* piece = other.data();
  for (std::size_t i = 0; i < track.size(); ++i) {
    states[i] = piece->state;
    piece += static_cast<int>(piece->end == track[i].end);
  }
  return states;
}

// The rate that half of the target's events come at or below.
float median_rate(const Track& track) {
  std::vector<float> rates;
  for (const Piece& piece : track) {
    if (piece.event) rates.push_back(piece.rate);
  }
  const auto middle = rates.begin() + static_cast<std::ptrdiff_t>(rates.size() / 2);
  std::nth_element(rates.begin(), middle, rates.end());
  return *middle;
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

// The factors for the target's age, its last interval, a running mean of its intervals, and the
// window. It leaves the track's states as coarse bins of age.
std::vector<Factor> own_factors(Track& track, const Windows& stratum, std::size_t bins) {
  const std::vector<double> ranks = shares_below(track, bins, count_events(stratum));
  const auto bin_of = [](double rank, std::size_t count) {
    return static_cast<std::uint32_t>(rank * static_cast<double>(count));
  };
  std::vector<Factor> factors;
  factors.emplace_back(States(track.size()), bins, kSlightPrior);
  factors.emplace_back(States(track.size()), kOwnRows * kPastBins, kPastPrior);
  factors.emplace_back(States(track.size()), kOwnRows * kPastBins, kPastPrior);
  factors.emplace_back(States(track.size()), stratum.size(), kWindowPrior);
  std::size_t i = 0;
  Tick end = 0;
  double last = 0;
  double mean = 0;
  for (std::size_t window = 0; window < stratum.size(); ++window) {
    if (window == 0 || stratum[window].session != stratum[window - 1].session) last = mean = 0.5;
    for (end += stratum[window].length(); i < track.size() && track[i].end <= end; ++i) {
      const double rank = ranks[track[i].state];
      const std::uint32_t row = bin_of(rank, kOwnRows);
      factors[0].states[i] = track[i].state;
      factors[1].states[i] = row * kPastBins + bin_of(last, kPastBins);
      factors[2].states[i] = row * kPastBins + bin_of(mean, kPastBins);
      factors[3].states[i] = static_cast<std::uint32_t>(window);
      track[i].state = static_cast<std::uint16_t>(row);
      if (track[i].event) {
        last = rank;
        mean += (rank - mean) / 4;
      }
    }
  }
  return factors;
}

// Multiplies the rate by a constant plus an effect of each of a train's last few events, which
// depends on that event's age. `ages` has a track for each depth. The fit is by expectation and
// maximisation, as for a Hawkes process. Returns the bin of the event that counts most in each
// piece.
States add_effects(const std::vector<Track>& ages, std::size_t bins, Track& track) {
  const std::size_t constant = bins;  // It takes the place of the oldest bin, which has no effect.
  std::vector<double> expected(bins + 1);
  std::vector<States> at_events(ages.size());
  for (std::size_t depth = 0; depth < ages.size(); ++depth) {
    const States states = states_of(ages[depth], track);
    each_piece(track, [&](std::size_t i, double length, const Piece& piece) {
      expected[states[i]] += length * piece.rate;
      if (depth == 0) expected[constant] += length * piece.rate;
      if (piece.event) at_events[depth].push_back(states[i]);
    });
  }
  std::vector<double> effects(bins + 1, 0.1);
  effects[bins - 1] = 0;
  effects[constant] = 0.5;
  for (int round = 0; round < kEffectRounds; ++round) {
    std::vector<double> credit(bins + 1);
    for (std::size_t event = 0; event < at_events[0].size(); ++event) {
      double sum = effects[constant];
      for (const States& states : at_events) sum += effects[states[event]];
      const double each = 1 / sum;
      credit[constant] += each;
      for (const States& states : at_events) credit[states[event]] += each;
    }
    for (std::size_t bin = 0; bin <= bins; ++bin) {
      effects[bin] *= expected[bin] > 0 ? credit[bin] / expected[bin] : 0;
    }
  }
  std::vector<double> sums(track.size(), effects[constant]);
  States strongest = states_of(ages.front(), track);
  for (const Track& age : ages) {
    const States states = states_of(age, track);
    for (std::size_t i = 0; i < track.size(); ++i) {
      sums[i] += effects[states[i]];
      if (effects[states[i]] > effects[strongest[i]]) strongest[i] = states[i];
    }
  }
  for (std::size_t i = 0; i < track.size(); ++i) track[i].rate *= static_cast<float>(sums[i]);
  return strongest;
}

// One step of iterative proportional fitting.
void refit(Factor& factor, Track& track) {
  std::vector<double> events(factor.values.size(), factor.prior);
  std::vector<double> expected(factor.values.size());
  each_piece(track, [&](std::size_t i, double length, const Piece& piece) {
    events[factor.states[i]] += piece.event ? 1 : 0;
    expected[factor.states[i]] += length * piece.rate;
  });
  std::vector<float> changes(events.size(), 1);
  for (std::size_t state = 0; state < events.size(); ++state) {
    if (expected[state] == 0) continue;
    const double change = events[state] / (expected[state] + factor.prior * factor.values[state]);
    factor.values[state] *= change;
    changes[state] = static_cast<float>(change);
  }
  for (std::size_t i = 0; i < track.size(); ++i) track[i].rate *= changes[factor.states[i]];
}

}  // namespace

Baseline fit_baseline(const TrainPair& pair, const Windows& stratum, Workers& workers) {
  const AgeBins own = known_bins(*pair.target, stratum, kMostOwnBins, kOwnRows);
  Track track = own.trace(stratum);

  std::vector<AgeBins> given;
  std::vector<std::vector<Track>> given_ages;
  for (const Train* train : pair.given) {
    given.push_back(known_bins(*train, stratum, kMostGivenBins, kGivenShares));
    given_ages.emplace_back();
    for (std::size_t depth = 1; depth <= kGivenDepth; ++depth) {
      given_ages.back().push_back(given.back().trace(stratum, depth));
      track = cut_by(track, given_ages.back().back());
      workers.checkpoint();
    }
  }

  std::vector<Factor> factors = own_factors(track, stratum, own.count());
  const auto mean =
      static_cast<double>(count_events(stratum)) / static_cast<double>(track.back().end);
  for (Piece& piece : track) piece.rate = static_cast<float>(mean);
  for (std::size_t i = 0; i < given.size(); ++i) {
    const auto add_by_row = [&](States states) {
      for (std::size_t j = 0; j < track.size(); ++j)
        states[j] = states[j] * kOwnRows + track[j].state;
      factors.emplace_back(std::move(states), given[i].count() * kOwnRows, kSlightPrior);
    };
    add_by_row(add_effects(given_ages[i], given[i].count(), track));
    add_by_row(states_of(given_ages[i].front(), track));
  }
  double given_gain = 0;
  for (const Piece& piece : track) given_gain += piece.event ? std::log(piece.rate / mean) : 0;
  for (int round = 0; round < (given.empty() ? 2 : 3); ++round) {
    for (Factor& factor : factors) refit(factor, track);
    workers.checkpoint();
  }
  if (given.empty()) return {std::move(track), kOwnRows};

  // A source may count for more, or less, while the given trains are driving the target.
  const float median = median_rate(track);
  for (Piece& piece : track) {
    piece.state = static_cast<std::uint16_t>(2 * piece.state + (piece.rate > median ? 1 : 0));
  }
  return {std::move(track), 2 * kOwnRows, given_gain};
}

}  // namespace storedinfo
