#pragma once

#include "binning/binner.h"

namespace storedinfo {

// What a table's rows stand for: the value some steps back, or all the values since then.
enum class Past : std::uint8_t { kLag, kHistory };

// The most bins, from 2 to `most`, that leave more than 10 pairs a cell (Eq. 16) in the table of
// every one of `steps`. Tables too small to estimate have no say; with none other, returns 0.
std::size_t supported_bins(const Series& series, const BinRule& rule, const Positions& steps,
                           Past past, std::size_t most, Workers& workers);

}  // namespace storedinfo
