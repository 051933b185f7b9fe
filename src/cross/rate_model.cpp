#include "cross/rate_model.h"

#include <cmath>
#include <numeric>

namespace storedinfo {
namespace {

// The fit ends when a round gains less than this, in nats. Chance moves a flow by several.
constexpr double kConverged = 0.02;

// Neighbouring cells add to different copies of a sum, so that none waits for the one before.
constexpr std::size_t kCopies = 4;

// Multiplies each cell by the change in its state of one factor, and sums the cells by another's.
std::vector<double> rescale_and_sum(std::vector<float>& expected, const RateFactor& changed,
                                    const std::vector<float>& changes, const RateFactor& next) {
  std::vector<double> sums(kCopies * next.count);
  const auto add = [&](std::size_t cell, std::size_t copy) {
    sums[kCopies * next.states[cell] + copy] += expected[cell] *= changes[changed.states[cell]];
  };
  std::size_t cell = 0;
  for (; cell + kCopies <= expected.size(); cell += kCopies) {
#pragma GCC unroll 4
    for (std::size_t copy = 0; copy < kCopies; ++copy) add(cell + copy, copy);
  }
  for (; cell < expected.size(); ++cell) add(cell, 0);
  for (std::size_t state = 0; state < next.count; ++state) {
    const double* copies = &sums[kCopies * state];
    sums[state] = (copies[0] + copies[1]) + (copies[2] + copies[3]);
  }
  sums.resize(next.count);
  return sums;
}

// Matches a factor's fitted sums to its events, which include the prior's. Returns the gain.
double refit(RateFactor& factor, const std::vector<double>& events, const std::vector<double>& sums,
             std::vector<float>& changes) {
  changes.resize(factor.count);
  const std::size_t run = factor.count / factor.runs;
  const auto mean_from = [&](std::size_t first) {
    const double* values = &factor.values[first];
    return std::accumulate(values, values + run, 0.0) / static_cast<double>(run);
  };
  double gain = 0;
  for (std::size_t first = 0; first < factor.count; first += run) {
    const double mean = mean_from(first);
    for (std::size_t state = first; state < first + run; ++state) {
      const double fitted = sums[state] + factor.prior * factor.values[state] / mean;
      const double change = events[state] / fitted;
      gain += events[state] * std::log(change) - fitted * (change - 1);
      factor.values[state] *= change;
      changes[state] = static_cast<float>(change);
    }
    const double moved = mean_from(first) / mean;
    gain += factor.prior * static_cast<double>(run) * (moved - 1 - std::log(moved));
  }
  return gain;
}

}  // namespace

double RateModel::fit(Workers& workers) {
  std::vector<std::vector<double>> events;
  for (const RateFactor& factor : factors) {
    events.emplace_back(factor.count, factor.prior);
    for (const Count cell : event_cells) events.back()[factor.states[cell]] += 1;
  }
  const RateFactor* changed = &factors.front();
  std::vector<float> changes(changed->count, 1);
  double total = 0;
  double gain = kInfinity;
  while (gain > kConverged) {
    gain = 0;
    for (std::size_t i = factors.size(); i-- > 0;) {
      RateFactor& factor = factors[i];
      const std::vector<double> sums = rescale_and_sum(expected, *changed, changes, factor);
      gain += refit(factor, events[i], sums, changes);
      changed = &factor;
      workers.checkpoint();
    }
    total += gain;
  }
  rescale_and_sum(expected, *changed, changes, *changed);
  return total;
}

}  // namespace storedinfo
