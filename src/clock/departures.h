// The evidence that values miss their ticks only by errors of timing, and not by real variation
// around a few means.
#pragma once

#include "clock/sample.h"

namespace storedinfo {

// `counts` are values in units of a tick: of a lattice if `evenly_spaced`, and otherwise ranks.
bool are_timing_errors(const Sample& counts, bool evenly_spaced);

}  // namespace storedinfo
