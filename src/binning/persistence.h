// How long a series stays in its bins, which makes a table's pairs fewer than they seem.
//
// The correction takes pairs to be independent. If both of a pair's values have memory, a table of
// unrelated values therefore reads high. That is slight beside one table's own noise, but it does
// not shrink in a mean of many.
#pragma once

#include "binning/layout.h"

namespace storedinfo {

struct Codes;

// For each lag from 1 until it has died away, the trace of the transition matrix, less 1.
using Persistence = std::vector<double>;

// Within the pieces that `ends` marks, from a sample of them.
Persistence persistence_of(const Codes& codes, const Positions& ends);

// The nats, times the number of pairs, that this adds to a table of two unrelated series. It is
// Bartlett's formula, summed over the lags below `reach`.
double persistence_bias(const Persistence& source, const Persistence& target, std::size_t reach);

}  // namespace storedinfo
