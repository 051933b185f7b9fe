// The bits that two Gaussian values share, and their correlation. Rough allowances go through
// these.
#pragma once

#include <cmath>

#include "support/numbers.h"

namespace storedinfo {

inline double gaussian_correlation(double bits) { return std::sqrt(1 - std::exp2(-2 * bits)); }

inline double gaussian_bits(double correlation) {
  return correlation < 1 ? -std::log2(1 - correlation * correlation) / 2 : kInfinity;
}

}  // namespace storedinfo
