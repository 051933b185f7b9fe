#pragma once

#include "estimate/tally.h"

namespace storedinfo {

// What `expected_under_independence()` gives, worked out afresh.
double sum_over_cells(Totals row_totals, Totals column_totals, Count pairs);

}  // namespace storedinfo
