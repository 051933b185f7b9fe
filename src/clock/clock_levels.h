// A clock on a scale that is unknown, such as rounded logarithms or ranks. Only the order of the
// values is left to go by, so each value that recurs is taken for the next tick.
#pragma once

#include "clock/clock_sample.h"

namespace storedinfo {

// That clock, if it explains the sample better than the one `found` on a known scale, which may be
// none. Otherwise `found`.
Clock levelled_clock(const ClockSample& sample, const Clock& found);

}  // namespace storedinfo
