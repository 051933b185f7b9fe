// The Poisson distribution, as a table of the counts that have any chance.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "support/random.h"

namespace storedinfo {

class PoissonTable {
 public:
  explicit PoissonTable(double mean) {
    constexpr double kDeviations = 7;  // Less than a billionth lies further from the mean.
    const double reach = kDeviations * (std::sqrt(mean) + 1);
    lowest_ = std::floor(std::max(0.0, mean - reach));
    const auto size = static_cast<std::size_t>(mean + reach - lowest_);
    chances_.assign(size, 1);
    for (std::size_t i = 1; i < size; ++i) chances_[i] = chances_[i - 1] * mean / count(i);
    const double total = std::accumulate(chances_.begin(), chances_.end(), 0.0);
    for (double& chance : chances_) chance /= total;
    below_.resize(size - 1);
    std::partial_sum(chances_.begin(), chances_.end() - 1, below_.begin());
  }

  double draw(Random& random) const {
    return count(std::upper_bound(below_.begin(), below_.end(), random.uniform()) - below_.begin());
  }

  // The mean of `value(count)`.
  template <typename Value>
  double mean_of(Value value) const {
    double mean = 0;
    for (std::size_t i = 0; i < chances_.size(); ++i) mean += chances_[i] * value(count(i));
    return mean;
  }

 private:
  double count(std::size_t place) const { return lowest_ + static_cast<double>(place); }

  double lowest_;
  std::vector<double> chances_;
  std::vector<double> below_;  // The chance of each count or less.
};

}  // namespace storedinfo
