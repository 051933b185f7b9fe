// The fast path for series that were already coded as a few small whole numbers.
#pragma once

#include "binning/codes.h"

namespace storedinfo {

// What `bin_series()` gives, where no `clock_bound` is needed. Such a series then takes one pass.
Binned bin_unclocked(const Series& series, const Layout& layout, const BinRule& rule,
                     Workers& workers);

}  // namespace storedinfo
