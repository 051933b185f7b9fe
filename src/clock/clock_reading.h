// The evidence that some times came from a clock with a given tick.
#pragma once

#include "clock/clock_sample.h"

namespace storedinfo {

// The clock whose tick is near `tick`, if it explains the times; otherwise one with no ticks. The
// times are values with `scale` undone.
Clock read_on_tick(const ClockSample& times, double tick, const Scale& scale);

}  // namespace storedinfo
