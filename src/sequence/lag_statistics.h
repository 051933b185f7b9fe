// The parts of a lag profile that tests and maps share. They are apart from it because they need
// Armadillo, which is slow to compile.
#pragma once

#include "estimate/map.h"
#include "estimate/question.h"
#include "tables/pair_margins.h"

namespace storedinfo {

// The margins of a series' strata, if it has more than one.
std::optional<PairMargins> margins_of(const Codes& codes, const Positions& cuts, Workers& workers);

// A series' statistics at each lag, given nothing. `margins` are those of any series with the same
// values in each stratum.
std::vector<Statistics> lag_statistics(const Codes& codes, const Positions& lags,
                                       const std::optional<PairMargins>& margins, bool correlations,
                                       Workers& workers);

}  // namespace storedinfo
