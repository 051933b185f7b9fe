#pragma once

#include "estimate/tally.h"

namespace storedinfo {

struct Margin {
  double total;
  double pairs;  // In all the rows, or columns, that have this total.
};

// The distinct totals in ascending order, without 0 and 1, whose cells all have an f of 0.
class DistinctMargins {
 public:
  [[gnu::always_inline]] DistinctMargins(Totals totals, Count pairs) {
    if (totals.size > kFew || pairs >= kMostPairsInKeys) {
      Positions sorted(totals.begin(), totals.end());
      std::sort(sorted.begin(), sorted.end());
      // Distinct totals add up to at least 1 + 2 + 3 + ..., which limits their number.
      many_.resize(1 + std::min(totals.size, static_cast<std::size_t>(std::sqrt(2.0 * pairs)) + 1));
      take(sorted.data(), totals.size, many_.data());
      return;
    }
    // A few totals are sorted by counting those below each, which needs no branch.
    std::array<int, kFew> keys;
    keys.fill(std::numeric_limits<int>::max());
    for (std::size_t i = 0; i < totals.size; ++i)
      keys[i] = static_cast<int>(totals.counts[i] * 8 + i);
    std::array<int, kFew> places{};
    for (std::size_t j = 0; j < totals.size; ++j) {
#pragma GCC unroll 1
      for (std::size_t i = 0; i < kFew; ++i) places[i] += keys[j] < keys[i] ? 1 : 0;
    }
    std::array<Count, kFew> sorted;
    for (std::size_t i = 0; i < totals.size; ++i) sorted[places[i]] = totals.counts[i];
    take(sorted.data(), totals.size, few_.data());
  }
  DistinctMargins(const DistinctMargins&) = delete;
  DistinctMargins& operator=(const DistinctMargins&) = delete;
  ~DistinctMargins() = default;

  std::size_t size() const { return size_; }
  const Margin& operator[](std::size_t i) const { return first_[i]; }
  double least() const { return first_[0].total; }
  double most() const { return first_[size_ - 1].total; }

 private:
  static constexpr std::size_t kFew = 8;
  static constexpr Count kMostPairsInKeys = Count{1} << 28U;

  // The first place of `room` takes the totals that are left out.
  void take(const Count* sorted, std::size_t count, Margin* room) {
    Count previous = 1;
    Count pairs = 0;
    std::size_t place = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Count is_new = sorted[i] > previous ? 1 : 0;
      place += is_new;
      pairs = pairs * (1 - is_new) + sorted[i];
      previous = std::max(previous, sorted[i]);
      room[place] = {static_cast<double>(sorted[i]), static_cast<double>(pairs)};
    }
    first_ = room + 1;
    size_ = place;
  }

  std::array<Margin, kFew + 1> few_;
  std::vector<Margin> many_;
  const Margin* first_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace storedinfo
