#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace storedinfo {

// Doubles hold the powers of ten exactly up to 1e22. So a whole number below 2^53, divided by one
// of them, is the double nearest to that decimal, however the decimal was arrived at.
constexpr std::array<double, 23> kPowersOfTen = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                 1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

constexpr std::size_t kMostMantissaDigits = 19;  // They fit 64 bits.

// The double nearest to `mantissa` with a point before its last `decimals` digits.
inline double decimal_value(std::uint64_t mantissa, std::size_t decimals) {
  const auto leading = static_cast<double>(mantissa);
  const double power = kPowersOfTen[decimals];
  const double quotient = leading / power;
  if (leading < 0x1p53) return quotient;
  // Puts back what the conversion and the division each rounded off.
  const auto lost = static_cast<std::int64_t>(mantissa - static_cast<std::uint64_t>(leading));
  return quotient + (std::fma(-quotient, power, leading) + static_cast<double>(lost)) / power;
}

// Removes the error that binary fractions leave in arithmetic on decimal numbers.
class DecimalRounder {
 public:
  DecimalRounder();

  // The decimal that `value` stands for, if it came from numbers as large as `magnitude`. No value
  // moves by more than two units in the last place of `magnitude`.
  double operator()(double value, double magnitude) const {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &magnitude, sizeof bits);
    const Grid& grid = grids_[(bits >> 52U) % grids_.size()];
    const double rounded = std::rint(value * grid.steps_per_unit) / grid.steps_per_unit;
    return std::abs(rounded - value) <= grid.tolerance ? rounded : value;
  }

 private:
  struct Grid {
    double steps_per_unit;
    double tolerance;
  };

  std::array<Grid, 2048> grids_{};  // One for each exponent of a double.
};

// The rounder is costly to build and never changes, so there is one.
const DecimalRounder& decimal_rounder();

}  // namespace storedinfo
