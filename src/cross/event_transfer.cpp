#include "cross/event_transfer.h"

#include <cmath>
#include <iterator>

#include "cross/baseline.h"
#include "cross/event_test.h"
#include "estimate/estimate.h"
#include "support/random.h"

namespace storedinfo {
namespace {

// With fewer of the target's events, the model would have more values to fit than events.
constexpr double kFewestEvents = 64;

// Short enough to follow a threefold slowing in a session of 150. It does not grow with the
// session, so that long and short sessions measure the same thing.
constexpr double kEventsInWindow = 25;

// The fit of the given trains' effect is never perfect, and enough data will show that. In
// simulations, a source that only shared that effect seemed to add up to a third of this share of
// it.
constexpr double kLeakShare = 1e-3;

// Rate ratios are measured against time that expects this share of the events, so that the
// reference adds little to their noise.
constexpr double kReferenceShare = 0.25;

// Roughly what fitting both models takes, in nanoseconds.
constexpr double kCostOfEvent = 2000;

// The baseline's model, with its cells cut by the source's step, and a last factor for that step.
RateModel with_source(const Baseline& baseline, const Train& source, const SourceBins& bins,
                      const Windows& windows) {
  RateModel model;
  RateFactor of_source{{}, bins.steps()};
  Positions parents;  // The baseline's cell that each comes from.
  // A frequent source passes through each step many times in one of the baseline's cells.
  struct Latest {
    const Piece* parent = nullptr;
    Count cell = 0;
  };
  std::vector<Latest> latest(bins.steps());
  const auto add = [&](const Piece& parent, const Piece& step, Tick length, bool event) {
    Latest& same = latest[step.state];
    if (same.parent != &parent) {
      same = {&parent, static_cast<Count>(parents.size())};
      parents.push_back(static_cast<Count>(&parent - baseline.track.data()));
      of_source.states.push_back(step.state);
      model.expected.push_back(0);
    }
    model.expected[same.cell] += static_cast<float>(length) * parent.rate;
    if (event) model.event_cells.push_back(same.cell);
  };
  Tick start = 0;
  Track steps;
  for (const Window& window : windows) {
    bins.trace_steps(source.begin(window.session), source.end(window.session), window, start,
                     steps);
    overlap(piece_after(baseline.track, start), steps, start, add);
    start += window.length();
  }
  for (const RateFactor& factor : baseline.model.factors) {
    CellStates states(parents.size());
    for (std::size_t i = 0; i < parents.size(); ++i) states[i] = factor.states[parents[i]];
    model.factors.push_back(
        {std::move(states), factor.count, factor.prior, factor.runs, factor.values});
  }
  model.factors.push_back(std::move(of_source));
  return model;
}

// The events in each of the source's steps, and those that the model's other factors expect.
AgeTallies tally_steps(const RateModel& model) {
  const RateFactor& source = model.factors.back();
  AgeTallies steps(source.count);
  for (const Count cell : model.event_cells) steps[source.states[cell]].events += 1;
  for (std::size_t cell = 0; cell < model.expected.size(); ++cell) {
    steps[source.states[cell]].expected += model.expected[cell];
  }
  for (std::size_t i = 0; i < steps.size(); ++i) steps[i].expected /= source.values[i];
  match_total(steps);
  return steps;
}

// What the two models give in one part of a record.
struct PartFit {
  double gain = 0;  // In nats, less what chance gives.
  double by_chance = 0;
  double given_gain = 0;
  AgeTallies without;  // By step: under the baseline, and under the model with the source.
  AgeTallies with;
  std::vector<float> event_gains;  // The log of the ratio of the two rates, at each event.
  std::vector<RotatedBlock> blocks;
};

PartFit fit_source(RateModel model, Workers& workers) {
  PartFit fit;
  fit.without = tally_steps(model);
  for (const Count cell : model.event_cells) fit.event_gains.push_back(model.expected[cell]);
  fit.by_chance = chance_gain(fit.without);
  // A source that never fires has one step, and nothing to fit.
  if (fit.without.size() > 1) fit.gain = model.fit(workers) - fit.by_chance;
  fit.with = tally_steps(model);
  for (std::size_t i = 0; i < fit.event_gains.size(); ++i) {
    fit.event_gains[i] = std::log(model.expected[model.event_cells[i]] / fit.event_gains[i]);
  }
  return fit;
}

// The variance of the total gain, from consecutive blocks of the target's events. Short batches
// miss slow dependence and long ones are noisy, so it takes the larger variance.
double variance_by_blocks(const std::vector<PartFit>& fits, const Windows& windows) {
  std::vector<float> gains;
  for (const PartFit& fit : fits) {
    gains.insert(gains.end(), fit.event_gains.begin(), fit.event_gains.end());
  }
  std::array<double, kBlocks> sums{};
  std::array<double, kBlocks> ticks{};
  double total = 0;
  std::size_t event = 0;
  for (const Window& window : windows) {
    Tick now = window.begin;
    for (Count i = 0; i < window.size; now = window.events[i++], ++event) {
      const std::size_t block = event * kBlocks / gains.size();
      sums[block] += gains[event];
      ticks[block] += static_cast<double>(window.events[i] - now);
      total += gains[event];
    }
    ticks[std::min(event * kBlocks / gains.size(), kBlocks - 1)] +=
        static_cast<double>(window.end - now);
  }
  const double rate = total / static_cast<double>(count_ticks(windows));
  for (std::size_t block = 0; block < kBlocks; ++block) sums[block] -= rate * ticks[block];
  return std::max(batch_variance(sums, 1), batch_variance(sums, 2));
}

// Measures each bin against the time outside the bins, and as many of the oldest as are needed.
void add_response(const AgeTallies& bins, const AgeEdges& edges, double events, EventFlow& flow) {
  AgeTally reference = bins.front();
  const double wanted = kReferenceShare * events;
  for (std::size_t bin = bins.size() - 1; bin > 0 && reference.expected < wanted; --bin) {
    reference += bins[bin];
  }
  flow.reference_events = reference.events;
  // A reference without events counts half of one, so that the ratios stay finite.
  const double rate = std::max(reference.events, 0.5) / reference.expected;
  for (std::size_t bin = 1; bin < bins.size(); ++bin) {
    if (bins[bin].expected == 0) continue;
    flow.response.push_back(
        {{bins[bin].events, rate * bins[bin].expected}, edges[bin - 1] + 1, edges[bin]});
  }
}

}  // namespace

EventFlow event_flow(const TrainPair& pair, const EventOptions& options, const SurrogatePlan& plan,
                     Workers& workers) {
  const Within& within = options.within;
  const bool windowed = within.kind == Within::Kind::kWindow;
  const Watched watched =
      cut_into_windows(pair, windowed ? static_cast<double>(within.window) : kEventsInWindow);
  const Windows& windows = watched.windows;
  const auto events = static_cast<double>(count_events(windows));
  EventFlow flow;
  flow.events = watched.events;
  flow.seconds = watched.ticks / options.ticks_a_second;
  flow.too_few = events < kFewestEvents;
  if (flow.too_few) return flow;
  const std::vector<Windows> parts = cut_into_parts(pair, windows);
  const SourceBins bins(*pair.source, windows, options.delays);
  const bool narrowed = options.delays.shortest > 0 || options.delays.longest < kNever;
  if (narrowed && bins.edges().empty()) return flow;

  // Records that drew the same random numbers would err together.
  const SurrogatePlan own_plan{plan.surrogates, mix_bits(plan.seed) + count_ticks(windows)};
  std::vector<PartFit> fits(parts.size());
  const double cost = parts.size() > 1 ? kCostOfEvent * events : 0;
  workers.run(parts.size(), cost, [&](std::size_t i, std::size_t /*worker*/) {
    const Baseline baseline =
        fit_baseline(pair, parts[i], within.kind == Within::Kind::kRecord, workers);
    fits[i] = fit_source(with_source(baseline, *pair.source, bins, parts[i]), workers);
    fits[i].given_gain = baseline.given_gain;
    if (plan.surrogates == 0) return;
    fits[i].blocks = rotate_source(*pair.source, bins, parts[i], baseline.track, parts.size(),
                                   own_plan, workers);
  });

  double gain = 0;
  double by_chance = 0;
  double leak = 0;
  AgeTallies without(bins.steps());
  AgeTallies with(bins.steps());
  std::vector<RotatedBlock> blocks;
  for (PartFit& fit : fits) {
    gain += fit.gain;
    leak += kLeakShare * std::max(fit.given_gain, 0.0);
    by_chance += fit.by_chance;
    add_tallies(fit.without, without);
    add_tallies(fit.with, with);
    std::move(fit.blocks.begin(), fit.blocks.end(), std::back_inserter(blocks));
  }
  const double scale = options.ticks_a_second / static_cast<double>(count_ticks(windows)) / kLn2;
  flow.rate = scale * gain;
  flow.leak_bound = scale * leak;
  // Even independent trains give half a chi-squared variable, whose variance equals its mean.
  flow.se = scale * std::sqrt(std::max(variance_by_blocks(fits, windows), by_chance));
  add_response(bins.by_bin(with), bins.edges(), events, flow);
  if (plan.surrogates > 0) {
    flow.draws = draw_event_flows(blocks, bins, leak, scale, own_plan, workers);
    flow.tested = flow.draws.shifted.front().observed + scale * (leak - chance_gain(without));
  }
  return flow;
}

}  // namespace storedinfo
