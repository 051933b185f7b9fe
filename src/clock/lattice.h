// The search for evenly spaced ticks that start from 0.
#pragma once

#include "clock/sample.h"

namespace storedinfo {

// Enough runs to show the common ticks, and few enough to search in microseconds.
constexpr std::size_t kLatticeRuns = 4;

// The coarsest clock that explains the sample, if there is one.
Clock find_lattice(const Sample& sample);

// Whether the values take more neighbouring ticks than rounding could make of one coarser tick.
bool fills(const Sample& sample, const Clock& clock);

}  // namespace storedinfo
