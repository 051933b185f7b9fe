#pragma once

#include "binning/edges.h"

namespace storedinfo {

// The edges of at most `bins` bins of equal counts, over the finite values. The outer edges are
// infinite, and each inner one is the first value at or above R's default quantile. A tie that
// would fill a bin gets one of its own. `room` is as in `fit_edges()`.
Fit fit_quantiles(const Series& series, std::size_t bins, std::uint8_t* room, Workers& workers);

// The same for 2 to 256 classes, where each value goes to the class that holds the middle of its
// tie. Returns the lowest value of each class but the first, allowing for rounding. Classes that
// ties leave empty are left out.
std::vector<double> class_thresholds(const Series& series, std::size_t classes, Workers& workers);

}  // namespace storedinfo
