#pragma once

#include "binning/series.h"
#include "support/buffer.h"

namespace storedinfo {

// A number for each row, and NaN where there is none.
using Scores = Buffer<float>;

// The normal quantile of each value's rank. Tied values share the middle of their ranks. Linear
// forecasts on these are robust to skew and outliers, and no increasing transform changes them.
Scores normal_scores(const Series& series, Workers& workers);

}  // namespace storedinfo
