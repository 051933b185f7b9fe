#pragma once

#include "estimate/estimate.h"

namespace storedinfo {

// What the value `lag` events back tells about a later one, whose conditions are known.
Question lag_question(const Binned& binned, Count lag, const Terms& given);

// Stored information at each lag.
std::vector<Estimate> lag_profile(const Binned& binned, const Positions& lags, const Terms& given,
                                  Workers& workers);

// The plain formula alone at each lag, from one table for the whole group; NaN if there is no pair.
std::vector<double> pooled_profile(const Codes& codes, const Positions& lags, const Terms& given,
                                   Workers& workers);

}  // namespace storedinfo
