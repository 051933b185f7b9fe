#include "sequence/significance.h"

#include <cmath>

#include "estimate/conditional.h"
#include "resample/chain.h"
#include "resample/shuffler.h"
#include "sequence/lag_profile.h"
#include "tables/conditions.h"

namespace storedinfo {
namespace {

using Kind = NullModel::Kind;

// Groups share a seed, so that each equals its own separate call, but not their random numbers.
std::uint64_t own_seed(std::uint64_t seed, const Codes& codes) {
  const std::size_t stride = codes.size() / 256 + 1;
  for (std::size_t i = 0; i < codes.size(); i += stride) {
    seed = mix_bits(seed + codes.values[i] + 1);
  }
  return seed;
}

// The drift left inside a window grows with the square of its share of the session, and what a test
// can detect shrinks with the root of the group's size. The window keeps the one below the other.
double drift_window(const Binned& binned) {
  const auto size =
      static_cast<double>(std::max<std::size_t>(1, binned.codes.size() - binned.left_out.total()));
  const double session = size / static_cast<double>(binned.codes.layout->session_ends.size());
  return std::round(std::clamp(0.25 * session / std::pow(size, 0.25), 4.0, 100.0));
}

// For each lag, the statistic of each surrogate.
template <typename Sampler>
std::vector<std::vector<double>> simulate(const Sampler& sampler, const Codes& codes,
                                          const Positions& lags, const Terms& given,
                                          const NullModel& null, Workers& workers) {
  std::vector<std::vector<double>> statistics(lags.size(), std::vector<double>(null.surrogates));
  const std::uint64_t seed = own_seed(null.seed, codes);
  const double cost = static_cast<double>(null.surrogates * codes.size()) *
                      (1.5 + 0.45 * static_cast<double>(lags.size()));
  std::vector<std::vector<Code>> buffers(workers.width(null.surrogates, cost));
  workers.run(null.surrogates, cost, [&](std::size_t surrogate, std::size_t worker) {
    std::vector<Code>& buffer = buffers[worker];
    if (buffer.empty()) buffer.assign(codes.values, codes.values + codes.size());
    Random random(seed, surrogate);
    sampler.draw(random, buffer.data(), workers);
    const std::vector<double> values =
        pooled_profile({buffer.data(), codes.bins, codes.layout}, lags, given, workers);
    for (std::size_t lag = 0; lag < values.size(); ++lag) {
      // The chain moves gaps, which can leave a surrogate with no pair and so no information.
      statistics[lag][surrogate] = std::isnan(values[lag]) ? 0 : values[lag];
    }
  });
  return statistics;
}

}  // namespace

std::vector<LagTest> test_lags(const Series& series, const Binned& binned, const Positions& lags,
                               const Terms& given, const NullModel& null, Workers& workers) {
  const Codes& codes = binned.codes;
  double window = kNaN;
  if (null.kind == Kind::kDrift) {
    window = std::isnan(null.window) ? drift_window(binned) : null.window;
  }
  const std::size_t shuffled = std::isnan(window) ? codes.size() : static_cast<std::size_t>(window);
  const std::vector<std::vector<double>> simulated =
      null.kind == Kind::kMarkov
          ? simulate(ChainSampler(series, codes, workers), codes, lags, given, null, workers)
          : simulate(Shuffler(codes, shuffled, given, workers), codes, lags, given, null, workers);
  const std::vector<double> observed = pooled_profile(codes, lags, given, workers);

  std::vector<LagTest> tests(lags.size());
  std::vector<double> scores(lags.size(), kNaN);
  Family family(null.surrogates);
  for (std::size_t i = 0; i < lags.size(); ++i) {
    workers.checkpoint();
    const Question question = lag_question(binned, lags[i], given);
    LagTest& test = tests[i];
    test.pairs = count_events(question, {static_cast<Count>(codes.size())}).front();
    test.pairs_per_cell = test.pairs / question.cells();
    test.plugin = observed[i];
    test.window = window;
    test.sessions = static_cast<double>(codes.layout->session_ends.size());
    if (test.pairs < fewest_pairs(question)) continue;
    static_cast<NullSummary&>(test) = summarise_null(simulated[i]);
    // The chain already keeps what the clock does at lag 1. But a coarse clock makes even one step
    // of memory reach a step further, so the bound moves up by one lag.
    const bool chain = null.kind == Kind::kMarkov;
    test.clock_bound = binned.clock_bound.at(chain ? lags[i] - 1 : lags[i], test.pairs);
    if (coarser(question)) test.leak_bound = conditional_information(question, workers).leak_bound;
    const double beyond_artefacts = test.plugin - test.clock_bound - test.leak_bound;
    test.p_value = p_value(beyond_artefacts, simulated[i]);
    scores[i] = family.add(beyond_artefacts, simulated[i]);
  }
  for (std::size_t i = 0; i < lags.size(); ++i) {
    if (!std::isnan(scores[i])) tests[i].p_adjusted = family.adjusted(scores[i]);
  }
  return tests;
}

}  // namespace storedinfo
