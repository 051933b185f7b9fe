#include "cross/event_transfer.h"

#include <cmath>

#include "cross/age_edges.h"
#include "cross/baseline.h"
#include "cross/hazards.h"
#include "estimate/estimate.h"

namespace storedinfo {
namespace {

using BlockSums = std::array<double, kBlocks>;

// The fit of the given trains' effect is never perfect. In simulations, a source that only shared
// that effect seemed to add about a thousandth of it.
constexpr double kLeakShare = 1 / 400.0;

constexpr int kRotations = 4;

// More events afford more bins. The shortest ages get the finest bins, since a rare or quick source
// acts there.
AgeBins source_bins(const Train& source, const std::vector<Windows>& strata) {
  Windows all;
  for (const Windows& stratum : strata) all.insert(all.end(), stratum.begin(), stratum.end());
  const double each = static_cast<double>(count_events(all)) / static_cast<double>(strata.size());
  const auto bins = static_cast<int>(std::clamp(std::sqrt(each) / 3, 8.0, 32.0));
  std::vector<double> shares{0.25 / bins, 0.5 / bins};
  for (int i = 1; i < bins; ++i) shares.push_back(static_cast<double>(i) / bins);
  std::vector<Tick> edges = edges_by_share(source, all, shares);
  // A silence after the source holds no events to set an edge, so the first bin is cut by length.
  if (!edges.empty() && edges[0] >= 4)
    edges.insert(edges.begin(), {edges[0] / 2, edges[0] / 4 * 3});
  return {source, std::move(edges)};
}

// The baseline and the source's state through one stratum.
class StratumTracks {
 public:
  StratumTracks(const TrainPair& pair, const Windows& stratum, const AgeBins& source,
                Workers& workers)
      : baseline_(fit_baseline(pair, stratum, workers)),
        source_(source.trace(stratum)),
        columns_(source.count()) {
    starts_.push_back({0, baseline_.track.data(), source_.data()});
    for (const Window& window : stratum) {
      const Start& before = starts_.back();
      const Tick time = before.time + window.length();
      starts_.push_back(
          {time, piece_after(before.known, baseline_.track.data() + baseline_.track.size(), time),
           piece_after(before.source, source_.data() + source_.size(), time)});
    }
  }

  double regained() const { return credit_regained(baseline_, source_, columns_); }
  double given_gain() const { return baseline_.given_gain; }
  Hazards empty_table() const { return {baseline_.rows, columns_}; }

  // The table with the source's state rotated at random in each window.
  void count_rotated(Random& random, Hazards& table) const {
    table.clear();
    for (std::size_t window = 0; window + 1 < starts_.size(); ++window) {
      const auto length = static_cast<double>(starts_[window + 1].time - starts_[window].time);
      count(window, static_cast<Tick>(random.uniform() * length), table);
    }
  }

  // Adds one window to a table, with the source's state rotated by `ahead` ticks.
  void count(std::size_t window, Tick ahead, Hazards& table) const {
    const Start& start = starts_[window];
    const Start& next = starts_[window + 1];
    const Tick wrap = next.time - ahead;
    table.add(start.known, piece_after(start.source, next.source, start.time + ahead), start.time,
              wrap, ahead);
    table.add(piece_after(start.known, next.known, wrap), start.source, wrap, next.time,
              start.time - wrap);
  }

 private:
  struct Start {
    Tick time;
    const Piece* known;
    const Piece* source;
  };

  Baseline baseline_;
  Track source_;
  std::size_t columns_;
  std::vector<Start> starts_;  // Of each window, and of the time after the last.
};

// A source that seldom fires marks out long stretches of time, so it seems to tell whatever slow
// changes the baseline has missed. A few rotations keep that part, and nothing else. They are
// seeded by the data, so that the estimate needs no seed.
double slow_gain(const StratumTracks& tracks, std::uint64_t seed) {
  Random random(seed, 0);
  Hazards table = tracks.empty_table();
  double sum = 0;
  for (int i = 0; i < kRotations; ++i) {
    tracks.count_rotated(random, table);
    sum += table.corrected_gain();
  }
  return sum / kRotations;
}

struct StratumFlow {
  double gain = 0;
  double corrected = 0;
  double given_gain = 0;
  double free_cells = 0;
  BlockSums shares{};  // Of `corrected`.
  BlockSums ticks{};
};

// The stratum comes after `before` of the group's `total` events, which places it in the blocks.
// Its table is left in `whole`.
StratumFlow stratum_flow(const StratumTracks& tracks, const Windows& stratum, std::size_t before,
                         std::size_t total, Hazards& whole) {
  StratumFlow flow;
  BlockSums events{};
  std::vector<std::pair<std::size_t, Hazards>> parts;
  for (std::size_t i = 0; i < stratum.size(); ++i) {
    const Window& window = stratum[i];
    const std::size_t block = std::min((before + window.size / 2) * kBlocks / total, kBlocks - 1);
    if (parts.empty() || parts.back().first != block) parts.emplace_back(block, whole);
    tracks.count(i, 0, parts.back().second);
    before += window.size;
    events[block] += window.size;
    flow.ticks[block] += static_cast<double>(window.length());
  }
  for (const auto& part : parts) whole += part.second;
  flow.gain = whole.gain();
  flow.corrected =
      whole.corrected_gain() + tracks.regained() - slow_gain(tracks, count_events(stratum));
  flow.given_gain = tracks.given_gain();
  flow.free_cells = whole.free_cells();
  const double bias_each =
      (flow.gain - flow.corrected) / static_cast<double>(count_events(stratum));
  for (const auto& part : parts) {
    flow.shares[part.first] = whole.share_of(part.second) - bias_each * events[part.first];
  }
  return flow;
}

// Adds one stratum's gains to the surrogates' totals.
void draw_surrogates(const StratumTracks& tracks, const Windows& stratum, const Hazards& observed,
                     std::uint64_t seed, FlowDraws& draws, Workers& workers) {
  const std::size_t surrogates = draws.shifted[0].simulated.size();
  const double cost = 50 * static_cast<double>(count_events(stratum) * surrogates);
  workers.run(surrogates, cost, [&](std::size_t i, std::size_t /*worker*/) {
    Random random(seed, i);
    Hazards table = observed;
    table.deal(random);
    draws.permuted[0].simulated[i] += table.gain() / kLn2;
    tracks.count_rotated(random, table);
    draws.shifted[0].simulated[i] += table.gain() / kLn2;
  });
}

void add_up(const std::vector<StratumFlow>& strata, EventFlow& flow) {
  BlockSums shares{};
  double free_cells = 0;
  BlockSums ticks{};
  double corrected = 0;
  flow.leak_bound = 0;
  for (const StratumFlow& stratum : strata) {
    corrected += stratum.corrected;
    flow.draws.shifted[0].observed = flow.draws.permuted[0].observed += stratum.gain / kLn2;
    flow.leak_bound += kLeakShare * std::max(stratum.given_gain, 0.0) / kLn2;
    free_cells += stratum.free_cells;
    for (std::size_t block = 0; block < kBlocks; ++block) {
      shares[block] += stratum.shares[block];
      ticks[block] += stratum.ticks[block];
    }
  }
  for (std::size_t block = 0; block < kBlocks; ++block) {
    shares[block] -= corrected * ticks[block] / flow.ticks;
  }
  for (double& value : flow.draws.shifted[0].simulated) value += flow.leak_bound;
  for (double& value : flow.draws.permuted[0].simulated) value += flow.leak_bound;
  flow.tables = static_cast<double>(strata.size());
  flow.bits = corrected / kLn2;
  // Short batches miss slow dependence and long ones are noisy, so take the larger variance. It is
  // never below the chi-squared noise of independent trains, and the rotations add a share of that.
  const double batches = std::max(batch_variance(shares, 1), batch_variance(shares, 2));
  flow.se = std::sqrt(std::max(batches, free_cells / 2) + free_cells / (2 * kRotations)) / kLn2;
}

}  // namespace

EventFlow event_flow(const TrainPair& pair, const std::vector<Windows>& strata,
                     const SurrogatePlan& plan, Workers& workers) {
  std::vector<std::size_t> before{0};
  for (const Windows& stratum : strata) before.push_back(before.back() + count_events(stratum));
  EventFlow flow;
  flow.events = static_cast<double>(before.back());
  for (const Windows& stratum : strata) {
    for (const Window& window : stratum) flow.ticks += static_cast<double>(window.length());
  }
  if (before.back() < kFewestEvents) return flow;

  flow.draws = {{FlowStatistic(plan.surrogates)}, {FlowStatistic(plan.surrogates)}};
  const AgeBins source = source_bins(*pair.source, strata);
  std::vector<StratumFlow> flows(strata.size());
  // Threads share out the surrogates if there are any, and otherwise the strata.
  const double cost = plan.surrogates > 0 ? 0 : 500 * flow.events;
  workers.run(strata.size(), cost, [&](std::size_t i, std::size_t /*worker*/) {
    const StratumTracks tracks(pair, strata[i], source, workers);
    Hazards table = tracks.empty_table();
    flows[i] = stratum_flow(tracks, strata[i], before[i], before.back(), table);
    if (plan.surrogates > 0) {
      draw_surrogates(tracks, strata[i], table, mix_bits(plan.seed) + i, flow.draws, workers);
    }
  });
  add_up(flows, flow);
  if (plan.surrogates == 0) flow.draws = {};
  return flow;
}

}  // namespace storedinfo
