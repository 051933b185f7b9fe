#pragma once

#include "binning/series.h"

namespace storedinfo {

// The edges of at most `bins` bins of equal counts, over the finite values. The outer edges are
// infinite, and each inner one is the first value at or above R's default quantile. A tie that
// would fill a bin gets one of its own.
std::vector<double> quantile_edges(const Series& series, std::size_t bins, Workers& workers);

}  // namespace storedinfo
