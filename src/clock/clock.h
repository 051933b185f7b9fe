// The one place that decides when two recorded values are the same value.
//
// One number of clock ticks can be recorded as several nearby numbers, because the times were
// rounded when they were written, stored or subtracted. Neighbouring intervals share a time, and so
// a rounding error. Bins that split such values would report that error as memory.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "clock/scale.h"

namespace storedinfo {

struct Series;

struct Clock {
  double rate = 0;   // Ticks in one unit of time, or 0 if the values come from no clock.
  double noise = 0;  // The furthest that a sampled time lay from its tick.
  Scale scale{};     // How the values were made from the times.
  // If the sampled ticks repeat exactly, as the timing of real events seldom does: after how many.
  std::size_t period = 0;

  bool ticks() const { return rate > 0; }

  // Whether values must be moved onto their ticks. The slack alone covers the least rounding.
  bool snaps() const { return noise > 5e-11 || noise * rate > 5e-9; }

  // The ticks that a value stands for, which may not be a whole number.
  double count(double value) const { return scale.to_time(value) * rate; }

  // The value of the nearest tick. A value far from every tick stays as it is.
  double snap(double value) const { return scale.plain() ? snap_time(value) : snap_scaled(value); }

  double snap_time(double time) const {
    constexpr double kRounder = 0x1.8p52;  // Adding it rounds to a whole number, in any vector.
    const double exact = time * rate;
    const double whole = (exact + kRounder) - kRounder;
    const double tick = whole * (1 / rate);  // A loop then divides only once.
    return std::abs(exact - whole) <= std::max(0.1, 4 * noise * rate) ? tick : time;
  }

  // How far a value may fall short of another, or of a bin's edge, and still count as equal to it.
  double slack(double value) const {
    return scale.plain() ? time_slack(value) : scaled_slack(value);
  }

 private:
  // Without a clock this covers a day of seconds held in doubles, yet keeps tiny values distinct.
  double time_slack(double time) const {
    const double size = std::abs(time);
    const double of_clock = std::min(noise, ticks() ? 0.25 / rate : 0);
    return std::max(of_clock, std::min(1e-7 * size, 1e-9)) +
           2 * std::numeric_limits<double>::epsilon() * size;
  }

  double snap_scaled(double value) const;
  double scaled_slack(double value) const;
};

// The coarsest regular clock that explains a sample of the values, if there is one.
Clock find_clock(const Series& series);

// Whether the first values of a series lie on the ticks of the clock that it was given.
bool fits_clock(const Series& series);

// Whether they also lie on ticks so close together that no coarser clock could have given them.
bool fills_clock(const Series& series);

}  // namespace storedinfo
