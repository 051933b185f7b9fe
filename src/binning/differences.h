// Whether sessions or windows differ so much that joining them would count that as information.
#pragma once

#include "binning/codes.h"

namespace storedinfo {

// The layout's strata, if they differ in how often they hold each code; otherwise null.
const Positions* differing_strata(const Codes& codes);

// The same for measurements that are not yet binned.
const Positions* differing_levels(const Series& series, const Layout& layout, Workers& workers);

}  // namespace storedinfo
