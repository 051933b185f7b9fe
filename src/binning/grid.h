// An even grid that turns doubles into 16-bit cells. Sixteen cells fit where four doubles do, so
// most comparisons are made on cells, and only the few values that share a cell with an edge are
// looked at again.
#pragma once

#include <cmath>
#include <cstring>

#include "binning/series.h"
#include "support/tuned.h"

namespace storedinfo {

using GridCell = std::int16_t;
using CellChunk = std::array<GridCell, kChunk>;

// A higher value never has a lower cell. The cell numbered `cells()` takes what is not finite.
//
// One addition moves the range to where a double's upper 32 bits step once for each cell. Those
// bits then give the cell, with no multiplication or conversion.
class Grid {
 public:
  // The range fills at least half of the cells. The outer two also take the values beyond it.
  Grid(const Range& range, std::size_t cells) : last_(static_cast<std::int32_t>(cells) - 1) {
    constexpr double kLargest = 1e280;  // The addition must never overflow.
    constexpr double kNarrowest =
        1e-6;  // Of the values' size, or the addition would round cells away.
    constexpr double kUpperSteps = 0x1p20;  // The upper 32 bits hold 20 of the fraction.
    // An odd fraction keeps round numbers, whose copies may differ by rounding, off the boundaries.
    constexpr double kOddStart = 1 + 1 / kPi;
    const double low = std::clamp(range.low, -kLargest, kLargest);
    const double width =
        std::clamp(std::max(range.high - low, kNarrowest * std::abs(low)), 1 / kLargest, kLargest);
    const double step = std::ldexp(1, std::ilogb(width / (last_ - 2)) + 1);
    const double start = kUpperSteps * step;
    shift_ = (start + kOddStart * step) - low;
    first_ = upper_bits(start);
  }

  std::size_t cells() const { return static_cast<std::size_t>(last_) + 1; }

  GridCell cell(double value) const {
    constexpr std::int32_t kNotFinite = 0x7ff00000;  // Every bit of the exponent.
    const std::int32_t bits = upper_bits(value + shift_);
    const std::int32_t inside = std::min(std::max(bits, first_) - first_, last_);
    return static_cast<GridCell>((bits & kNotFinite) == kNotFinite ? last_ + 1 : inside);
  }

  void find(const double* values, std::size_t size, GridCell* out) const {
    tuned([own = *this, values, size, out] {
      for (std::size_t i = 0; i < size; ++i) out[i] = own.cell(values[i]);
    });
    constexpr std::size_t kPerCacheLine = 8;
    for (std::size_t i = 0; size == kChunk && i < kChunk; i += kPerCacheLine) {
      fetch_next_chunk(values + i);
    }
  }

 private:
  static std::int32_t upper_bits(double value) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return static_cast<std::int32_t>(bits >> 32U);
  }

  std::int32_t last_;
  std::int32_t first_ = 0;
  double shift_ = 0;
};

}  // namespace storedinfo
