#include "sequence/significance.h"

#include <cmath>

#include "resample/chain.h"
#include "resample/drift_windows.h"
#include "resample/shuffler.h"
#include "sequence/lag_profile.h"
#include "sequence/lag_statistics.h"
#include "support/error.h"

namespace storedinfo {
namespace {

using Kind = NullModel::Kind;

// A test of many sessions would detect what sets of the usual size leave of the conditions. So it
// swaps each value only with its closest match, and measures in sets of half the size.
constexpr std::size_t kSwappedSet = 2;
constexpr std::size_t kMeasuredSet = kSetSize / 2;

Shuffler shuffler_for(const Column& column, const Known& given, const NullModel& null,
                      double window, Workers& workers) {
  const Codes& codes = column.codes();
  Positions ends = codes.layout->stretch_ends;
  if (null.kind == Kind::kDrift) {
    ends = cut_stretches(*codes.layout, static_cast<std::size_t>(window));
    const bool symbols = column.series().symbols > 0;
    if (std::isnan(null.window)) ends = steady_windows(codes, ends, symbols, workers);
  }
  if (given.empty()) return {codes, ends};
  const Strata alike = strata_given({}, column, given, ends, kSwappedSet, workers);
  if (alike.too_many()) throw storedinfo_error("`given` has too many states to test.");
  return {codes, Sets(alike.by_row(), alike.count())};
}

// Measures the series, or a surrogate of it, at every lag.
class LagMeter {
 public:
  LagMeter(const Column& column, const Positions& lags, const Known& given, bool correlations,
           Workers& workers)
      : codes_(column.codes()), lags_(lags), correlations_(correlations) {
    if (given.empty()) {
      margins_ = margins_of(codes_, {}, workers);
    } else {
      for (const Count lag : lags)
        questions_.push_back(ask({{codes_, lag}}, column, given, workers, kMeasuredSet));
    }
  }

  std::vector<Statistics> of(const Code* values, Workers& workers) const {
    if (questions_.empty()) {
      return lag_statistics(codes_.with(values), lags_, margins_, correlations_, workers);
    }
    std::vector<Statistics> found;
    found.reserve(questions_.size());
    for (const Question& question : questions_) {
      found.push_back(statistics(question.with(codes_.values, values), workers));
    }
    return found;
  }

 private:
  const Codes& codes_;
  const Positions& lags_;
  bool correlations_;
  std::optional<PairMargins> margins_;
  std::vector<Question> questions_;
};

// One lag's statistics in each surrogate.
struct Simulated {
  std::vector<double> plugins;
  std::vector<double> correlations;
};

template <typename Sampler>
std::vector<Simulated> simulate(const Sampler& sampler, const Codes& codes, const LagMeter& meter,
                                std::size_t lags, const NullModel& null, Workers& workers) {
  const std::vector<double> blank(null.surrogates);
  std::vector<Simulated> simulated(lags, {blank, blank});
  const std::uint64_t seed = own_seed(null.seed, codes);
  const double cost = static_cast<double>(null.surrogates * codes.size()) *
                      (1.5 + 0.45 * static_cast<double>(lags));
  std::vector<std::vector<Code>> buffers(workers.width(null.surrogates, cost));
  workers.run(null.surrogates, cost, [&](std::size_t surrogate, std::size_t worker) {
    std::vector<Code>& buffer = buffers[worker];
    if (buffer.empty()) buffer.assign(codes.values, codes.values + codes.size());
    Random random(seed, surrogate);
    sampler.draw(random, buffer.data(), workers);
    const std::vector<Statistics> found = meter.of(buffer.data(), workers);
    for (std::size_t lag = 0; lag < lags; ++lag) {
      // The chain moves gaps, which can leave a surrogate with no pair and so no information.
      simulated[lag].plugins[surrogate] = std::isnan(found[lag].plugin) ? 0 : found[lag].plugin;
      simulated[lag].correlations[surrogate] = found[lag].correlation;
    }
  });
  return simulated;
}

// What is left of a correlation beyond the most that `bits` could hold.
double correlation_beyond(double correlation, double bits) {
  return std::copysign(std::max(std::abs(correlation) - std::sqrt(2 * kLn2 * bits), 0.0),
                       correlation);
}

}  // namespace

std::vector<LagTest> test_lags(const Column& column, const Positions& lags, const Known& given,
                               const NullModel& null, Workers& workers) {
  const Codes& codes = column.codes();
  double window = kNaN;
  if (null.kind == Kind::kDrift) {
    window =
        std::isnan(null.window) ? static_cast<double>(drift_window(column.binned())) : null.window;
  }
  // A table spreads its evidence over many cells, and a correlation gathers that of a trend.
  const bool directed = null.kind == Kind::kIndependent && codes.has_direction();
  const LagMeter meter(column, lags, given, directed, workers);
  std::vector<Simulated> simulated =
      null.kind == Kind::kMarkov ? simulate(ChainSampler(column.series(), codes, workers), codes,
                                            meter, lags.size(), null, workers)
                                 : simulate(shuffler_for(column, given, null, window, workers),
                                            codes, meter, lags.size(), null, workers);
  const std::vector<Statistics> observed = meter.of(codes.values, workers);
  std::vector<Estimate> estimates = lag_profile(column, lags, given, workers);
  const ClockBound clock = column.clock();
  const bool chain = null.kind == Kind::kMarkov;
  const double first_step =
      chain ? lag_profile(column, {1}, given, workers).front().correlation : 0;
  for (std::size_t i = 0; i < lags.size(); ++i) {
    Estimate& own = estimates[i];
    // Under the other nulls there is no real alternation for the clock to add to.
    own.clock_bound = chain ? clock.beyond_chain(lags[i], own.pairs, first_step)
                            : clock.added(lags[i], own.pairs, std::max(own.correlation, 0.0));
    // The chain keeps lag 1. Moving a gap can change that statistic's last digits.
    if (chain && lags[i] == 1) simulated[i].plugins.assign(null.surrogates, observed[i].plugin);
  }

  std::vector<LagTest> tests(lags.size());
  std::vector<double> scores(lags.size(), kNaN);
  Family family(null.surrogates);
  for (std::size_t i = 0; i < lags.size(); ++i) {
    workers.checkpoint();
    LagTest& test = tests[i] = {estimates[i], {}, kNaN, kNaN, window};
    test.plugin = observed[i].plugin;
    if (test.lack != Lack::kNothing) continue;
    static_cast<NullSummary&>(test) = summarise_null(simulated[i].plugins);
    Family own(null.surrogates);
    scores[i] = own.add(observed[i].plugin - test.clock_bound, simulated[i].plugins);
    if (directed) {
      const double correlation = correlation_beyond(observed[i].correlation, test.clock_bound);
      scores[i] = std::max(scores[i], own.add_both_sides(correlation, simulated[i].correlations));
    }
    test.p_value = own.adjusted(scores[i]);
    family.merge(own);
  }
  for (std::size_t i = 0; i < lags.size(); ++i) {
    if (!std::isnan(scores[i])) tests[i].p_adjusted = family.adjusted(scores[i]);
  }
  return tests;
}

}  // namespace storedinfo
