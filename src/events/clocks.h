// How the times of a log are read and subtracted. Every interval goes through `between()`.

#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

#include "binning/decimals.h"
#include "events/event_times.h"

namespace storedinfo {

struct DoubleClock {
  using Time = double;
  static constexpr Time kUnknown = std::numeric_limits<double>::quiet_NaN();

  static bool known(Time time) { return !std::isnan(time); }
  static bool infinite(Time time) { return std::isinf(time); }
  double between(Time from, Time to) const {
    return round(to - from, std::max({std::abs(from), std::abs(to), least_magnitude}));
  }

  double least_magnitude;
  const DecimalRounder& round = decimal_rounder();
};

struct Integer64Clock {
  using Time = std::int64_t;
  static constexpr Time kUnknown = std::numeric_limits<Time>::min();

  static bool known(Time time) { return time != kUnknown; }
  static bool infinite(Time /*time*/) { return false; }
  static double between(Time from, Time to) {
    const auto start = static_cast<std::uint64_t>(from);
    const auto end = static_cast<std::uint64_t>(to);
    return from <= to ? static_cast<double>(end - start) : -static_cast<double>(start - end);
  }
};

template <typename Clock>
typename Clock::Time time_at(const EventTimes& events, std::size_t row) {
  typename Clock::Time time = 0;
  std::memcpy(&time, events.times + row, sizeof time);
  return time;
}

// Seconds since a session began keep the errors of the date-times that they were taken from. Such
// times have no finer binary digits than a date-time, and all lie close to ticks of a clock.
inline double inherited_magnitude(const EventTimes& events) {
  constexpr double kDateTime = 2e9;
  constexpr double kTicksPerSecond = 1e4;
  constexpr double kFinestDigits = 0x1p23;  // In a second of any date-time since 1987.
  constexpr double kMostError = 0x1p-21;    // Of the difference between two date-times.
  const auto fits = [](double time) {
    const double off_tick = std::rint(time * kTicksPerSecond) / kTicksPerSecond - time;
    return std::isnan(time) || (std::rint(time * kFinestDigits) == time * kFinestDigits &&
                                std::abs(off_tick) <= kMostError);
  };
  return std::all_of(events.times, events.times + events.size, fits) ? kDateTime : 0;
}

// Calls `use` with the clock that suits these times.
template <typename Use>
auto with_clock(const EventTimes& events, Use use) {
  if (events.integer64) return use(Integer64Clock{});
  return use(DoubleClock{inherited_magnitude(events)});
}

}  // namespace storedinfo
