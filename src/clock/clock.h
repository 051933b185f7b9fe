// The one place that decides when two recorded values are the same value.
//
// One number of clock ticks can be recorded as several nearby numbers, because the times were
// rounded when they were written, stored or subtracted. Neighbouring intervals share a time, and so
// a rounding error. Bins that split such values would report that error as memory.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace storedinfo {

struct Series;

struct Clock {
  double rate = 0;   // Ticks in one unit of time, or 0 if the values lie on no lattice.
  double noise = 0;  // The furthest that a sampled value lay from its tick.

  bool ticks() const { return rate > 0; }

  // How far a value may fall short of another, or of a bin's edge, and still count as equal to it.
  double slack(double value) const {
    constexpr double kAbsolute = 1e-9;  // Covers differences of times in a day, held in doubles.
    constexpr double kRelative = 1e-7;  // Keeps tiny values distinct.
    const double size = std::abs(value);
    return std::max(noise, std::min(kRelative * size, kAbsolute)) +
           2 * std::numeric_limits<double>::epsilon() * size;
  }
};

// The coarsest regular clock that explains a sample of the values, if there is one.
Clock find_clock(const Series& series);

}  // namespace storedinfo
