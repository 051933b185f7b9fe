// A clock on an unknown scale, as in logarithms, rates or standard scores of intervals. Only the
// order of the values is left to go by, so each level that they take stands for the next tick.
#pragma once

#include "clock/sample.h"

namespace storedinfo {

// The levels of a series' common ticks, each wide enough for values that were not sampled. There
// are none if the values are not tied, or if `lattice`, which may be no clock, describes them.
Levels find_ranks(const Series& series, const Clock& lattice);

// How many of the levels lie wholly below a value.
inline std::size_t rank_of(double value, const Levels& levels) {
  const auto below = [value](const Level& level) { return level.high < value; };
  return std::partition_point(levels.begin(), levels.end(), below) - levels.begin();
}

inline Levels::const_iterator commonest(const Levels& levels) {
  return std::max_element(levels.begin(), levels.end(),
                          [](const Level& a, const Level& b) { return a.count < b.count; });
}

}  // namespace storedinfo
