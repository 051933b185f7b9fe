#include "binning/decimals.h"

#include <cstddef>

namespace storedinfo {

DecimalRounder::DecimalRounder() {
  constexpr int kLastPlaceBias = 1075;  // The exponent's bias, and the 52 bits of the fraction.
  for (std::size_t exponent = 0; exponent < grids_.size(); ++exponent) {
    const double tolerance = std::ldexp(2.0, static_cast<int>(exponent) - kLastPlaceBias);
    // The finest grid on which such an error cannot reach the wrong point. Numbers too large for
    // any are whole already.
    grids_[exponent] = {1, 0};
    for (const double power : kPowersOfTen) {
      if (2 * tolerance * power <= 1) grids_[exponent] = {power, tolerance};
    }
  }
}

const DecimalRounder& decimal_rounder() {
  static const DecimalRounder rounder;
  return rounder;
}

}  // namespace storedinfo
