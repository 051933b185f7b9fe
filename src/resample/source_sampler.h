// The two surrogates of a source. They move its values among a fixed set of events, and leave the
// target and the conditions alone.
#pragma once

#include <algorithm>

#include "binning/series.h"
#include "resample/flow_test.h"
#include "support/random.h"

namespace storedinfo {

// Values come and go in the sampler's order: by condition, and then by time. So a permutation
// shuffles short runs, and a statistic can take one condition at a time.
class SourceSampler {
 public:
  // `conditions` numbers each event's condition from 0. `session_ends` counts events too.
  SourceSampler(const Positions& conditions, std::size_t condition_count, Positions session_ends);

  const Positions& condition_ends() const { return condition_ends_; }

  // Adds a second permutation, among the events of a condition that also share a finer state, given
  // in time order. The permuted statistic is then the larger of the two.
  void match_finely(const Positions& states);

  // Values in time order, put in the sampler's order.
  template <typename Value>
  std::vector<Value> arrange(const std::vector<Value>& in_time) const {
    std::vector<Value> arranged(order_.size());
    gather(in_time.data(), arranged.data());
    return arranged;
  }

  // `statistic(values, worker)` takes the source's values in the sampler's order, and costs about
  // `nanoseconds`. Calls with the same `worker`, which is below the number of threads, never
  // overlap.
  template <typename Value, typename Statistic>
  FlowDraws draw(const std::vector<Value>& in_time, const SurrogatePlan& plan, double nanoseconds,
                 Workers& workers, Statistic statistic) const {
    const std::vector<Value> arranged = arrange(in_time);
    FlowStatistic shifted(plan.surrogates);
    FlowStatistic permuted(plan.surrogates);
    shifted.observed = permuted.observed = statistic(arranged.data(), 0);
    const double cost = nanoseconds * static_cast<double>(plan.surrogates);
    std::vector<std::vector<Value>> spaces(workers.width(plan.surrogates, cost));
    workers.run(plan.surrogates, cost, [&](std::size_t i, std::size_t worker) {
      spaces[worker].resize(2 * in_time.size());
      Value* values = spaces[worker].data();
      Random random(plan.seed, i);
      shift(in_time, random, values + in_time.size(), values);
      shifted.simulated[i] = statistic(values, worker);
      permute(arranged, random, values);
      permuted.simulated[i] = statistic(values, worker);
      if (matched_.empty()) return;
      permute_matched(arranged, random, values + in_time.size(), values);
      permuted.simulated[i] = std::max(permuted.simulated[i], statistic(values, worker));
    });
    return {{shifted}, {permuted}};
  }

 private:
  // Rotates each session. That keeps the source's own memory. `spare` is working space.
  template <typename Value>
  void shift(const std::vector<Value>& in_time, Random& random, Value* spare, Value* out) const {
    const Value* values = in_time.data();
    Count begin = 0;
    for (const Count end : session_ends_) {
      if (end == begin) continue;
      std::rotate_copy(values + begin, values + begin + random.below(end - begin), values + end,
                       spare + begin);
      begin = end;
    }
    gather(spare, out);
  }

  // Shuffles among events that share a condition and a window of time. That keeps slow trends,
  // and whatever the conditions tell about the source.
  template <typename Value>
  void permute(const std::vector<Value>& arranged, Random& random, Value* out) const {
    std::copy(arranged.begin(), arranged.end(), out);
    for (const Run& run : runs_) random.shuffle(out + run.begin, run.size);
  }

  template <typename Value>
  void permute_matched(const std::vector<Value>& arranged, Random& random, Value* spare,
                       Value* out) const {
    for (std::size_t i = 0; i < matched_.size(); ++i) spare[i] = arranged[matched_[i]];
    for (const Run& run : matched_runs_) random.shuffle(spare + run.begin, run.size);
    for (std::size_t i = 0; i < matched_.size(); ++i) out[matched_[i]] = spare[i];
  }

  struct Run {
    Count begin;
    Count size;
  };

  template <typename Value>
  void gather(const Value* in_time, Value* out) const {
    for (const Count event : order_) *out++ = in_time[event];
  }

  Positions session_ends_;
  Positions condition_ends_;
  Positions order_;
  std::vector<Run> runs_;
  Positions matched_;  // Places in the sampler's order, sorted by condition and finer state.
  std::vector<Run> matched_runs_;
};

}  // namespace storedinfo
