// The pairs of a short session or window with few bins, where every count fits a byte.
//
// A word with a byte for each bin stands for each value. The words that follow a position are then
// its partners at successive lags, and one vector addition counts four lags.
#pragma once

#include "binning/codes.h"

namespace storedinfo {

constexpr std::size_t kSmallBins = 8;

constexpr std::size_t kSmallLags = 12;  // The most that one pass counts.

// A word for each bin of the earlier value, with a byte for each bin of the later.
struct SmallTable {
  const std::uint64_t* words;

  const std::uint64_t& row(std::size_t bin) const { return words[bin * kSmallLags]; }
};

class SmallPairs {
 public:
  // The rows must be few, and one stretch.
  static bool can_count(const Codes& codes, std::size_t begin, std::size_t end);

  SmallPairs(const Codes& codes, std::size_t begin, std::size_t end, bool many_lags);

  // The table lasts until the next call. Lags are quickest in ascending order.
  SmallTable at(std::size_t lag);

 private:
  static constexpr std::size_t kMostRows = 256;

  const Code* values_;
  std::size_t size_;
  std::size_t bins_;
  std::size_t width_;
  std::array<std::uint64_t, kMostRows + kSmallLags> words_;
  std::size_t first_lag_ = kMostRows + 1;  // Of those counted last.
  alignas(32) std::array<std::uint64_t, (kSmallBins + 1) * kSmallLags> counted_;
};

}  // namespace storedinfo
