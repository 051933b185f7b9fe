// P-values for any statistic, from its values in simulated data. Large values count against the
// null hypothesis.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "support/numbers.h"

namespace storedinfo {

// How a simulated value that equals the observed one counts. Halves give the mid-p value, which
// suits a statistic with few possible values.
enum class Ties : std::uint8_t { kWhole, kHalves };

// Equal statistics can differ in their last digits, having been summed in different orders.
bool nearly_equal(double a, double b);

// (1 + the simulated values at least as large as the observed one) / (1 + all simulated values).
double p_value(double observed, const std::vector<double>& simulated, Ties ties = Ties::kWhole);

struct NullSummary {
  double null_mean = kNaN;
  double null_lower = kNaN;  // The 5th percentile.
  double null_upper = kNaN;  // The 95th. A value above it has a p-value of at most 0.05.
};

NullSummary summarise_null(std::vector<double> simulated);

// Controls the chance of any false positive among several tests. Each test's values are
// standardised, and its observed score is compared with the largest score of each simulation.
struct Family {
  explicit Family(std::size_t simulations) : largest(simulations, -kInfinity) {}

  // Takes in one test, and returns its observed score.
  double add(double observed, const std::vector<double>& simulated);

  // The same where values far to either side count.
  double add_both_sides(double observed, std::vector<double> simulated);

  // Takes in the tests of another part of the same family.
  void merge(const Family& other);

  // The adjusted p-value of a score, once every test has been added.
  double adjusted(double score, Ties ties = Ties::kWhole) const;

  std::vector<double> largest;  // For each simulation.
};

}  // namespace storedinfo
