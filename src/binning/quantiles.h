#pragma once

#include "binning/rounding.h"
#include "binning/series.h"

namespace storedinfo {

// The inner edges of at most `bins` bins of equal counts, over the finite values. Each edge is the
// first value at or above R's default quantile. A tie that would fill a bin gets one of its own.
std::vector<double> quantile_edges(const Series& series, std::size_t bins, const Rounding& rounding,
                                   Workers& workers);

}  // namespace storedinfo
