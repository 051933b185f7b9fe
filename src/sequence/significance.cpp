#include "sequence/significance.h"

#include <cmath>
#include <numeric>

#include "resample/surrogates.h"
#include "sequence/lag_profile.h"
#include "support/matrix.h"

namespace storedinfo {
namespace {

// Equal tables can sum in different orders, so values this close, in bits, are ties.
constexpr double kTie = 1e-11;

// Groups share a seed, so that each equals its own separate call, but not their random numbers.
std::uint64_t own_seed(std::uint64_t seed, const Codes& codes) {
  const std::size_t stride = codes.size / 256 + 1;
  for (std::size_t i = 0; i < codes.size; i += stride) seed = mix_bits(seed + codes.values[i] + 1);
  return seed;
}

// The plug-in value of each surrogate (rows) at each lag (columns), with one row left spare.
template <typename Sampler>
arma::mat draw_statistics(const Sampler& sampler, const Codes& codes, const Positions& lags,
                          const NullModel& null, Workers& workers) {
  arma::mat statistics(null.surrogates + 1, lags.size(), arma::fill::zeros);
  const std::uint64_t seed = own_seed(null.seed, codes);
  const double cost = static_cast<double>(null.surrogates * codes.size) *
                      (1.5 + 0.45 * static_cast<double>(lags.size()));
  std::vector<std::vector<Code>> buffers(workers.width(null.surrogates, cost));
  workers.run(null.surrogates, cost, [&](std::size_t surrogate, std::size_t worker) {
    std::vector<Code>& buffer = buffers[worker];
    if (buffer.empty()) buffer.assign(codes.values, codes.values + codes.size);
    Random random(seed, surrogate);
    sampler.draw(random, buffer.data(), workers);
    Codes drawn = codes;
    drawn.values = buffer.data();
    const std::vector<double> values = plugin_profile(drawn, lags, workers);
    for (std::size_t lag = 0; lag < values.size(); ++lag) {
      // The chain moves gaps, which can leave a surrogate with no pair and so no information.
      statistics.at(surrogate, lag) = std::isnan(values[lag]) ? 0 : values[lag];
    }
  });
  return statistics;
}

// `values` ends with the observed one, which is its own first hit.
double share_at_least(const double* values, std::size_t size, double threshold) {
  const auto hits = std::count_if(values, values + size, [=](double v) { return v >= threshold; });
  return static_cast<double>(hits) / static_cast<double>(size);
}

void describe_null(std::vector<double> null, LagTest& test) {
  test.null_mean =
      std::accumulate(null.begin(), null.end(), 0.0) / static_cast<double>(null.size());
  // A value above `null_upper` has a p-value of at most 0.05.
  const auto tail = static_cast<std::ptrdiff_t>(std::max<std::size_t>((null.size() + 1) / 20, 1));
  std::nth_element(null.begin(), null.end() - tail, null.end());
  test.null_upper = *(null.end() - tail);
  std::nth_element(null.begin(), null.begin() + tail - 1, null.end());
  test.null_lower = null[tail - 1];
}

// Raises `largest` to one lag's standardised values, and returns the lowest of them that ties with
// the observed one. The observed value shares in the mean and spread, which keeps the test exact.
double standardise(const double* values, std::vector<double>& largest) {
  const std::size_t size = largest.size();
  const double mean = std::accumulate(values, values + size, 0.0) / static_cast<double>(size);
  double squares = 0;
  for (std::size_t i = 0; i < size; ++i) squares += (values[i] - mean) * (values[i] - mean);
  const double spread = std::sqrt(squares / static_cast<double>(size));
  if (spread < kTie) return -kInfinity;  // The null fixes this lag.
  for (std::size_t i = 0; i < size; ++i) {
    largest[i] = std::max(largest[i], (values[i] - mean) / spread);
  }
  return (values[size - 1] - kTie - mean) / spread;
}

}  // namespace

std::vector<LagTest> test_lags(const Binned& binned, const Positions& lags, const NullModel& null,
                               Workers& workers) {
  const Codes& codes = binned.codes;
  const std::vector<Estimate> observed = lag_profile(binned, lags, workers);
  arma::mat statistics =
      null.markov ? draw_statistics(ChainSampler(codes), codes, lags, null, workers)
                  : draw_statistics(Shuffler(codes, null.window), codes, lags, null, workers);

  const std::size_t rows = null.surrogates + 1;
  std::vector<LagTest> tests(lags.size());
  std::vector<double> largest(rows, -kInfinity);
  std::vector<double> thresholds(lags.size());
  for (std::size_t lag = 0; lag < lags.size(); ++lag) {
    workers.checkpoint();
    LagTest& test = tests[lag];
    test.pairs = observed[lag].pairs;
    test.plugin = observed[lag].plugin;
    if (test.pairs < kFewestPairs) continue;
    double* values = statistics.colptr(lag);
    values[null.surrogates] = test.plugin;
    describe_null({values, values + null.surrogates}, test);
    test.p_value = share_at_least(values, rows, test.plugin - kTie);
    thresholds[lag] = standardise(values, largest);
  }
  for (std::size_t lag = 0; lag < lags.size(); ++lag) {
    if (tests[lag].pairs < kFewestPairs) continue;
    tests[lag].p_adjusted = share_at_least(largest.data(), rows, thresholds[lag]);
  }
  return tests;
}

}  // namespace storedinfo
