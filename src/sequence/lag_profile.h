#pragma once

#include "estimate/column.h"
#include "estimate/map.h"
#include "tables/pair_margins.h"

namespace storedinfo {

// Stored information at each lag.
std::vector<Estimate> lag_profile(const Column& column, const Positions& lags, const Known& given,
                                  Workers& workers);

// Sets what the series' clock could have added to an estimate at a lag, and hidden.
void allow_for(const ClockBound& clock, std::size_t lag, Estimate& estimate);

// The margins of a series' strata, if it has more than one.
std::optional<PairMargins> margins_of(const Codes& codes, const Positions& cuts, Workers& workers);

// A series' statistics at each lag, given nothing. `margins` are those of any series with the same
// values in each stratum.
std::vector<Statistics> lag_statistics(const Codes& codes, const Positions& lags,
                                       const std::optional<PairMargins>& margins, bool correlations,
                                       Workers& workers);

}  // namespace storedinfo
