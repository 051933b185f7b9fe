// Counting many neighbouring lags of a series with few bins in one pass.
//
// A 32-bit word with a 4-bit counter for each bin stands for each value. The words that follow a
// position are then its partners at successive lags, and one vector addition counts eight lags.
#pragma once

#include "tables/pairs.h"

namespace storedinfo {

// The widest range of lags in one pass. Its running totals still fit the first-level cache.
constexpr std::size_t kMostSlidingLags = 128;

// What a sliding count costs, in plain passes: two to list the positions, and one for 16 lags.
inline std::size_t sliding_passes(const Positions& lags) {
  constexpr std::size_t kToList = 2;
  constexpr std::size_t kLagsPerPass = 16;
  return kToList + lags.size() / kLagsPerPass;
}

// Whether this way is possible for these lags, and quicker than counting them apart.
bool sliding_pays(const Codes& codes, const Positions& lags);

// Adds the pairs that start from `begin` to `end` to one column of each lag's table.
void count_sliding(const Codes& codes, const Positions& lags, std::size_t begin, std::size_t end,
                   std::vector<Table>& tables, std::size_t column);

}  // namespace storedinfo
