#include "cross/binned_draws.h"

#include <cmath>
#include <utility>

#include "cross/flow_events.h"
#include "support/count_logs.h"
#include "support/error.h"
#include "tables/plan.h"

namespace storedinfo {
namespace {

constexpr std::size_t kMostCells = std::size_t{1} << 26U;

// Roughly what chance adds to the plain formula, in nats, for each state of the source that occurs
// in a condition. A rotation spreads the source over more conditions than it had, and without this
// allowance would hide a real flow under that extra bias.
struct ChanceGain {
  double entropy;  // Of the target in that condition.
  double most;

  double of(Count events) const { return std::min(events * entropy, most); }
};

// The entropy of the target given the source and the conditions, in nats times the number of
// events, and with that allowance. It is the only part of the information that a surrogate changes.
class Uncertainty {
 public:
  // `targets` is in the order of the conditions.
  Uncertainty(const std::vector<Code>& targets, const Positions& condition_ends,
              std::size_t target_bins, std::size_t source_states)
      : targets_(targets.data()),
        ends_(condition_ends),
        bins_(target_bins),
        states_(source_states) {
    Positions counts(bins_);
    for (std::size_t i = 0; i < ends_.size(); ++i) {
      const auto size = static_cast<Count>(ends_[i] - begin_of(ends_, i));
      for (std::size_t event = begin_of(ends_, i); event < ends_[i]; ++event)
        ++counts[targets[event]];
      double nats = logs_.weighted(size).log;
      for (Count& count : counts) nats -= logs_.weighted(std::exchange(count, 0)).log;
      const double entropy = nats / size;
      chances_.push_back({entropy, std::max(entropy, std::expm1(entropy) / 2)});
    }
  }

  // `counts` is working space, which holds only zeros between calls.
  template <typename Value>
  double of(const Value* sources, Positions& counts) const {
    counts.resize(2 * bins_ * states_);
    double nats = 0;
    for (std::size_t i = 0; i < ends_.size(); ++i) {
      const std::size_t begin = begin_of(ends_, i);
      const std::size_t size = ends_[i] - begin;
      nats += 2 * size > bins_ * states_
                  ? dense(sources + begin, targets_ + begin, size, chances_[i], counts.data())
                  : sparse(sources + begin, targets_ + begin, size, chances_[i], counts.data());
    }
    return nats;
  }

 private:
  // Two copies of the table spare a run of one cell from waiting on one counter.
  template <typename Value>
  double dense(const Value* sources, const Code* targets, std::size_t size, ChanceGain chance,
               Count* counts) const {
    const auto bins = static_cast<Count>(bins_);
    for (std::size_t done = 0; done < size; done += kChunk) {
      const std::size_t length = std::min(kChunk, size - done);
      std::array<Count, kChunk> cells;
      tuned([=, out = cells.data()] {
        for (Count i = 0; i < length; ++i) {
          out[i] = 2 * (sources[done + i] * bins + targets[done + i]) + i % 2;
        }
      });
#pragma GCC unroll 4
      for (std::size_t i = 0; i < length; ++i) ++counts[cells[i]];
    }
    double nats = 0;
    for (std::size_t state = 0; state < states_; ++state) {
      Count row = 0;
      for (std::size_t bin = 0; bin < bins_; ++bin, counts += 2) {
        const Count count = std::exchange(counts[0], 0) + std::exchange(counts[1], 0);
        row += count;
        nats -= logs_.weighted(count).log;
      }
      nats += logs_.weighted(row).log + chance.of(row);
    }
    return nats;
  }

  // With few events for the table, they are quicker to visit again than its cells.
  template <typename Value>
  double sparse(const Value* sources, const Code* targets, std::size_t size, ChanceGain chance,
                Count* counts) const {
    Count* rows = counts + bins_ * states_;
    for (std::size_t i = 0; i < size; ++i) {
      ++counts[sources[i] * bins_ + targets[i]];
      ++rows[sources[i]];
    }
    double nats = 0;
    for (std::size_t i = 0; i < size; ++i) {
      const Count row = std::exchange(rows[sources[i]], 0);
      nats += logs_.weighted(row).log + chance.of(row) -
              logs_.weighted(std::exchange(counts[sources[i] * bins_ + targets[i]], 0)).log;
    }
    return nats;
  }

  const CountLogTable& logs_ = CountLogTable::get();
  const Code* targets_;
  const Positions& ends_;
  std::size_t bins_;
  std::size_t states_;
  std::vector<ChanceGain> chances_;  // By condition.
};

template <typename Value>
FlowDraws draw_as(const Question& question, const FlowEvents& events, const Terms& finer,
                  const SurrogatePlan& plan, Workers& workers) {
  const Codes& target = question.target->codes;
  SourceSampler sampler = events.sampler(plan_tables(question).ends);
  if (!finer.empty()) sampler.match_finely(events.states_at(finer, workers));
  std::vector<Code> targets(events.rows.size());
  for (std::size_t i = 0; i < targets.size(); ++i) targets[i] = target.values[events.rows[i]];
  targets = sampler.arrange(targets);

  const Uncertainty uncertainty(targets, sampler.condition_ends(), target.bins,
                                events.source_states);
  std::vector<Positions> counts(workers.width(plan.surrogates, kInfinity));
  const double without_source =
      uncertainty.of(std::vector<Value>(targets.size()).data(), counts[0]);
  const auto size = static_cast<double>(targets.size());
  return sampler.draw(std::vector<Value>(events.sources.begin(), events.sources.end()), plan,
                      4 * size, workers, [&](const Value* sources, std::size_t worker) {
                        return (without_source - uncertainty.of(sources, counts[worker])) /
                               (size * kLn2);
                      });
}

}  // namespace

FlowDraws draw_binned_flows(const Question& question, const std::vector<Binned>& finer,
                            const SurrogatePlan& plan, Workers& workers) {
  const FlowEvents events(question, workers);
  if (events.source_states * question.target->codes.bins > kMostCells) {
    throw storedinfo_error(
        "The source's past has too many states to test. Use fewer `bins`, or a shorter "
        "`source_history`.");
  }
  Terms terms;
  for (const Binned& binned : finer) terms.push_back({&binned, 0});
  return events.source_states <= 256 ? draw_as<Code>(question, events, terms, plan, workers)
                                     : draw_as<Count>(question, events, terms, plan, workers);
}

}  // namespace storedinfo
