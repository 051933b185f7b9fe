// The fast path for series that were already coded as a few small whole numbers.
#pragma once

#include <optional>

#include "binning/codes.h"

namespace storedinfo {

// The codes that `bin_series()` gives such a series under the default bins, or nothing for any
// other series. It looks for no clock, so it gives no `clock_bound`.
std::optional<Binned> bin_whole_numbers(const Series& series, const Layout& layout,
                                        Workers& workers);

}  // namespace storedinfo
