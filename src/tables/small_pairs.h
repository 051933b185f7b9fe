// The pairs of a short session or window with few bins, where every count fits a byte.
//
// A word with a byte for each bin stands for each value. The words that follow a position are then
// its partners at successive lags, and one vector addition counts four lags.
#pragma once

#include "binning/codes.h"

namespace storedinfo {

constexpr std::size_t kSmallBins = 8;

// A word for each bin of the earlier value, with a byte for each bin of the later.
using SmallTable = std::array<std::uint64_t, kSmallBins>;

class SmallPairs {
 public:
  // The rows must be few, and one stretch.
  static bool can_count(const Codes& codes, std::size_t begin, std::size_t end);

  SmallPairs(const Codes& codes, std::size_t begin, std::size_t end);

  // Lags are quickest in ascending order.
  SmallTable at(std::size_t lag);

 private:
  static constexpr std::size_t kMostRows = 256;
  static constexpr std::size_t kLanes = 4;

  const Code* values_;
  std::size_t size_;
  std::size_t bins_;
  std::array<std::uint64_t, kMostRows + kLanes> words_;
  std::size_t first_lag_ = kMostRows;  // Of those counted last.
  alignas(32) std::array<std::array<std::uint64_t, kLanes>, kSmallBins + 1> counted_;
};

}  // namespace storedinfo
