#include "resample/p_values.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace storedinfo {
namespace {

double tie_width(double value) { return 1e-11 + 1e-9 * std::abs(value); }

}  // namespace

bool nearly_equal(double a, double b) { return std::abs(a - b) <= tie_width(a); }

double p_value(double observed, const std::vector<double>& simulated, Ties ties) {
  double hits = 1;
  for (const double value : simulated) {
    if (nearly_equal(observed, value)) {
      hits += ties == Ties::kWhole ? 1 : 0.5;
    } else if (value > observed) {
      hits += 1;
    }
  }
  return hits / static_cast<double>(simulated.size() + 1);
}

NullSummary summarise_null(std::vector<double> simulated) {
  NullSummary summary;
  const std::size_t size = simulated.size();
  summary.null_mean =
      std::accumulate(simulated.begin(), simulated.end(), 0.0) / static_cast<double>(size);
  const auto tail = static_cast<std::ptrdiff_t>(std::max<std::size_t>((size + 1) / 20, 1));
  std::nth_element(simulated.begin(), simulated.end() - tail, simulated.end());
  summary.null_upper = *(simulated.end() - tail);
  std::nth_element(simulated.begin(), simulated.begin() + tail - 1, simulated.end());
  summary.null_lower = simulated[tail - 1];
  return summary;
}

// The observed value shares in the mean and the spread, which keeps the test exact.
double Family::add(double observed, const std::vector<double>& simulated) {
  const auto size = static_cast<double>(simulated.size() + 1);
  const double mean = std::accumulate(simulated.begin(), simulated.end(), observed) / size;
  double squares = (observed - mean) * (observed - mean);
  for (const double value : simulated) squares += (value - mean) * (value - mean);
  const double spread = std::sqrt(squares / size);
  if (spread < tie_width(mean)) return -kInfinity;  // The null hypothesis fixes this statistic.
  const double score = (observed - mean) / spread;
  for (std::size_t i = 0; i < simulated.size(); ++i) {
    const bool tied = nearly_equal(observed, simulated[i]);
    largest[i] = std::max(largest[i], tied ? score : (simulated[i] - mean) / spread);
  }
  return score;
}

double Family::add_both_sides(double observed, std::vector<double> simulated) {
  const double above = add(observed, simulated);
  for (double& value : simulated) value = -value;
  return std::max(above, add(-observed, simulated));
}

void Family::merge(const Family& other) {
  for (std::size_t i = 0; i < largest.size(); ++i) {
    largest[i] = std::max(largest[i], other.largest[i]);
  }
}

double Family::adjusted(double score, Ties ties) const {
  return score == -kInfinity ? 1 : p_value(score, largest, ties);
}

}  // namespace storedinfo
