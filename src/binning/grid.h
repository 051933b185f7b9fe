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
    const double low = std::clamp(range.low, -kLargest, kLargest);
    const double width =
        std::clamp(std::max(range.high - low, 1e-6 * std::abs(low)), 1e-280, kLargest);
    const double step = std::ldexp(1, std::ilogb(width / (last_ - 2)) + 1);
    const double start = 0x1p20 * step;
    // The odd fraction keeps round numbers, whose copies may differ by rounding, off the
    // boundaries.
    shift_ = (start + 1.3183098861837907 * step) - low;
    first_ = upper_bits(start);
  }

  std::size_t cells() const { return static_cast<std::size_t>(last_) + 1; }

  GridCell cell(double value) const {
    constexpr std::int32_t kNotFinite = 0x7ff00000;
    const std::int32_t bits = upper_bits(value + shift_);
    const std::int32_t inside = std::min(std::max(bits, first_) - first_, last_);
    return static_cast<GridCell>((bits & kNotFinite) == kNotFinite ? last_ + 1 : inside);
  }

  void find(const double* values, std::size_t size, GridCell* out) const {
    tuned([own = *this, values, size, out] {
      for (std::size_t i = 0; i < size; ++i) out[i] = own.cell(values[i]);
    });
    // Memory would otherwise sit idle while these cells are used. A prefetch may point anywhere.
    const std::uintptr_t next = reinterpret_cast<std::uintptr_t>(values + size);
    for (std::size_t byte = 0; size == kChunk && byte < kChunk * sizeof(double); byte += 64) {
      __builtin_prefetch(reinterpret_cast<const void*>(next + byte), 0, 2);  // NOLINT(*-int-to-ptr)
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
