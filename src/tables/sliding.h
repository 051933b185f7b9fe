// Counting many neighbouring lags of a series with few bins in one pass.
//
// A 32-bit word with a 4-bit counter for each bin stands for each value. The words that follow a
// position are then its partners at successive lags, and one vector addition counts eight lags.
#pragma once

#include "tables/pairs.h"

namespace storedinfo {

// Whether this way is possible for these lags, and quicker than counting them apart.
bool sliding_pays(const Codes& codes, const Positions& lags);

// Adds the pairs that start from `begin` to `end` to one column of each lag's table.
void count_sliding(const Codes& codes, const Positions& lags, std::size_t begin, std::size_t end,
                   std::vector<Table>& tables, std::size_t column);

}  // namespace storedinfo
