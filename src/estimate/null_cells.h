#pragma once

#include "tables/table.h"

namespace storedinfo {

// The mean over all tables with these margins of the sum of f(count) over the cells, where
// f(c) = c (c ln c - (c - 1) ln(c - 1)).
double expected_under_independence(Totals row_totals, Totals column_totals, Count pairs);

}  // namespace storedinfo
