#pragma once

#include "estimate/estimate.h"

namespace storedinfo {

// Stored information at each lag, with its standard error.
std::vector<Estimate> lag_profile(const Binned& binned, const Positions& lags, Workers& workers);

// The plug-in value alone at each lag; NaN where there is no pair.
std::vector<double> plugin_profile(const Codes& codes, const Positions& lags, Workers& workers);

// Writes Eq. 7 for each value that ends a pair, and `none` elsewhere. Returns the number of pairs.
Count local_values(const Codes& codes, Count lag, double none, double* out, Workers& workers);

}  // namespace storedinfo
