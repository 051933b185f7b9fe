#include "sequence/significance.h"

#include <cmath>

#include "estimate/conditional.h"
#include "resample/chain.h"
#include "resample/drift_windows.h"
#include "resample/shuffler.h"
#include "sequence/lag_profile.h"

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

// The ends of the runs of rows that are shuffled together.
Positions shuffled_together(const Series& series, const Codes& codes, const NullModel& null,
                            double window, Workers& workers) {
  if (null.kind != Kind::kDrift) return codes.layout->stretch_ends;
  const Positions ends = cut_stretches(*codes.layout, static_cast<std::size_t>(window));
  return std::isnan(null.window) ? steady_windows(codes, ends, series.symbols > 0, workers) : ends;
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
                               const Terms& asked, const std::vector<Binned>& finer,
                               const NullModel& null, Workers& workers) {
  const Codes& codes = binned.codes;
  // All lags share the surrogates, so lag 1 settles the bins of the conditions.
  const Refined settled = with_settled_bins(lag_question(binned, 1, asked), workers);
  const Terms& given = settled.question.known;
  double window = kNaN;
  if (null.kind == Kind::kDrift) {
    window = std::isnan(null.window) ? static_cast<double>(drift_window(binned)) : null.window;
  }
  Terms matched = given;
  for (const Binned& fine : finer) matched.push_back({&fine, 0});
  const std::vector<std::vector<double>> simulated =
      null.kind == Kind::kMarkov
          ? simulate(ChainSampler(series, codes, workers), codes, lags, given, null, workers)
          : simulate(Shuffler(codes, shuffled_together(series, codes, null, window, workers),
                              matched, workers),
                     codes, lags, given, null, workers);
  const std::vector<double> observed = pooled_profile(codes, lags, given, workers);

  std::vector<LagTest> tests(lags.size());
  std::vector<double> scores(lags.size(), kNaN);
  Family family(null.surrogates);
  for (std::size_t i = 0; i < lags.size(); ++i) {
    workers.checkpoint();
    const Question question = lag_question(binned, lags[i], asked);
    LagTest& test = tests[i];
    test.pairs = count_events(question, {static_cast<Count>(codes.size())}).front();
    test.pairs_per_cell = test.pairs / question.cells();
    test.plugin = observed[i];
    test.window = window;
    test.sessions = static_cast<double>(codes.layout->session_ends.size());
    if (test.pairs < fewest_pairs(question)) continue;
    static_cast<NullSummary&>(test) = summarise_null(simulated[i]);
    test.clock_bound =
        null.kind == Kind::kMarkov
            ? binned.clock_bound.beyond_chain(lags[i], test.pairs, binned.correlation)
            : binned.clock_bound.added(lags[i], test.pairs, 0);
    if (!asked.empty()) test.leak_bound = conditional_information(question, workers).leak_bound;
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
