#pragma once

#include "estimate/tally.h"

namespace storedinfo {

// The mean, under independence, of the sum over cells of f(N), where
// f(c) = c (c ln c - (c - 1) ln(c - 1)) and each N is hypergeometric with these margins.
// It is good to about 1e-10 a pair.
double expected_under_independence(Totals row_totals, Totals column_totals, Count pairs);

}  // namespace storedinfo
