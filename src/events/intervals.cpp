#include "events/intervals.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

#include "binning/decimals.h"

namespace storedinfo {
namespace {

constexpr std::size_t kRowsPerCheckpoint = 1U << 16U;

// Seconds since a session began keep the errors of the date-times that they were taken from. Such
// times have no finer binary digits than a date-time, and all lie close to ticks of a clock.
double inherited_magnitude(const EventTimes& events) {
  constexpr double kDateTime = 2e9;
  constexpr double kTicksPerSecond = 1e4;
  const auto fits = [](double time) {
    const double off_tick = std::rint(time * kTicksPerSecond) / kTicksPerSecond - time;
    return std::isnan(time) ||
           (std::rint(time * 0x1p23) == time * 0x1p23 && std::abs(off_tick) <= 0x1p-21);
  };
  return std::all_of(events.times, events.times + events.size, fits) ? kDateTime : 0;
}

struct DoubleClock {
  using Time = double;
  static constexpr Time kEarliest = -std::numeric_limits<double>::max();

  static bool missing(Time time) { return std::isnan(time); }
  static bool infinite(Time time) { return std::isinf(time); }
  double between(Time from, Time to) const {
    return round(to - from, std::max({std::abs(from), std::abs(to), least_magnitude}));
  }

  double least_magnitude;
  const DecimalRounder& round = decimal_rounder();
};

struct Integer64Clock {
  using Time = std::int64_t;
  static constexpr Time kEarliest = std::numeric_limits<Time>::min();

  static bool missing(Time time) { return time == kEarliest; }
  static bool infinite(Time /*time*/) { return false; }
  static double between(Time from, Time to) {
    const auto start = static_cast<std::uint64_t>(from);
    const auto end = static_cast<std::uint64_t>(to);
    return from <= to ? static_cast<double>(end - start) : -static_cast<double>(start - end);
  }
};

// Follows one session, row by row.
template <typename Clock>
class IntervalMeter {
 public:
  using Time = typename Clock::Time;

  IntervalMeter(Clock clock, double debounce, double missing)
      : clock_(clock), debounce_(debounce), missing_(missing) {}

  void start_session() {
    latest_ = Clock::kEarliest;
    responded_ = false;
  }

  // Two routes to one instant, such as 0.1 + 0.2 and 0.3, are not a step back.
  bool runs_backwards(Time time) {
    const bool backwards = time < latest_ && clock_.between(latest_, time) < 0;
    latest_ = time;
    return backwards;
  }

  void interrupt() { interrupted_ = true; }

  double respond(Time time) {
    double interval = missing_;
    if (responded_) {
      const double elapsed = std::abs(clock_.between(response_, time));
      if (elapsed < debounce_) return missing_;
      if (!interrupted_) interval = elapsed;
    }
    response_ = time;
    responded_ = true;
    interrupted_ = false;
    return interval;
  }

 private:
  Clock clock_;
  double debounce_;
  double missing_;
  Time latest_ = Clock::kEarliest;
  Time response_ = 0;
  bool responded_ = false;
  bool interrupted_ = false;
};

template <typename Clock>
TimeFaults measure(Clock clock, const EventTimes& events, double missing, double* intervals,
                   Workers& workers) {
  TimeFaults faults;
  IntervalMeter<Clock> meter(clock, events.debounce, missing);
  auto next_start = events.session_starts.begin();
  for (std::size_t row = 0; row < events.size; ++row) {
    if (row % kRowsPerCheckpoint == 0) workers.checkpoint();
    if (next_start != events.session_starts.end() && *next_start == row) {
      meter.start_session();
      ++next_start;
    }
    typename Clock::Time time = 0;
    std::memcpy(&time, events.times + row, sizeof time);
    const bool known = !Clock::missing(time);
    if (Clock::infinite(time)) faults.infinite.push_back(std::size_t{row});
    if (known && meter.runs_backwards(time)) faults.backwards.push_back(std::size_t{row});
    if (known && (events.interruptions == nullptr || events.interruptions[row] == 0)) {
      intervals[row] = meter.respond(time);
    } else {
      intervals[row] = missing;
      meter.interrupt();
    }
  }
  return faults;
}

}  // namespace

TimeFaults measure_intervals(const EventTimes& events, double missing, double* intervals,
                             Workers& workers) {
  if (events.integer64) return measure(Integer64Clock{}, events, missing, intervals, workers);
  return measure(DoubleClock{inherited_magnitude(events)}, events, missing, intervals, workers);
}

}  // namespace storedinfo
