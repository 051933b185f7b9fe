#pragma once

#include "estimate/column.h"

namespace storedinfo {

// Stored information at each lag.
std::vector<Estimate> lag_profile(const Column& column, const Positions& lags, const Known& given,
                                  Workers& workers);

// Sets what the series' clock could have added to an estimate at a lag, and hidden.
void allow_for(const ClockBound& clock, std::size_t lag, Estimate& estimate);

}  // namespace storedinfo
