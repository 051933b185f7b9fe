#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "support/workers.h"

namespace storedinfo {

// The Mahonian distribution: the chance that a random order of some items keeps a given number of
// their pairs in the studied order. It is symmetric, so only its lower half is stored.
class OrderChances {
 public:
  OrderChances(std::size_t items, std::vector<double> lower_half_logs);

  double pairs() const { return static_cast<double>(pairs_); }
  double log_chance(double kept) const;

  // The chance of `kept` + 1 pairs over the chance of `kept`.
  double ratio(double kept) const {
    const auto index = static_cast<std::size_t>(kept);
    return index < ratios_.size() ? ratios_[index] : 1 / ratios_[pairs_ - 1 - index];
  }

  // A close guess at the alpha whose mean is `kept`, strictly between the ends.
  double guess_alpha(double kept) const;

 private:
  double items_;
  std::size_t pairs_;
  std::vector<double> logs_;
  std::vector<double> ratios_;
};

// How many pairs of these places are in ascending order.
double kept_pairs(const int* first, const int* last);

// The distribution for each number of items that occurs in `sizes`.
std::map<std::size_t, OrderChances> order_chances(const double* sizes, std::size_t count,
                                                  Workers& workers);

}  // namespace storedinfo
