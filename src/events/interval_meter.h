// The one walk through a log, and the one rule for intervals, interruptions and bounce.

#pragma once

#include <cmath>
#include <cstddef>

#include "events/clocks.h"
#include "support/workers.h"

namespace storedinfo {

// Calls `visit(row, time, starts_session)` for each row, and reports the times that cannot be.
template <typename Clock, typename Visit>
TimeFaults walk_log(const EventTimes& events, const Clock& clock, Workers& workers, Visit visit) {
  constexpr std::size_t kRowsPerCheckpoint = 1U << 16U;
  TimeFaults faults;
  typename Clock::Time latest = Clock::kUnknown;
  auto next_start = events.session_starts.begin();
  for (std::size_t row = 0; row < events.size; ++row) {
    if (row % kRowsPerCheckpoint == 0) workers.checkpoint();
    const bool starts_session = next_start != events.session_starts.end() && *next_start == row;
    if (starts_session) {
      latest = Clock::kUnknown;
      ++next_start;
    }
    const auto time = time_at<Clock>(events, row);
    if (Clock::known(time)) {
      // The rows are copied, since a reference would keep the loop's counter out of a register.
      if (Clock::infinite(time)) faults.infinite.push_back(std::size_t{row});
      // Two routes to one instant, such as 0.1 + 0.2 and 0.3, are not a step back.
      if (time < latest && clock.between(latest, time) < 0) {
        faults.backwards.push_back(std::size_t{row});
      }
      latest = time;
    }
    visit(row, time, starts_session);
  }
  return faults;
}

// Follows the responses of a session, one after another.
template <typename Clock>
class IntervalMeter {
 public:
  using Time = typename Clock::Time;

  // `gap` stands for an interval that cannot be measured.
  IntervalMeter(Clock clock, double debounce, double gap)
      : clock_(clock), debounce_(debounce), gap_(gap) {}

  void start_session() { response_ = Clock::kUnknown; }

  void interrupt() { interrupted_ = true; }

  // Takes a response. Returns false if it is a bounce, which changes nothing.
  bool accept(Time time) {
    interval_ = gap_;
    if (!Clock::known(time)) {
      interrupt();
      return true;
    }
    if (Clock::known(response_)) {
      const double elapsed = std::abs(clock_.between(response_, time));
      if (elapsed < debounce_) return false;
      if (!interrupted_) interval_ = elapsed;
    }
    response_ = time;
    interrupted_ = false;
    return true;
  }

  // The interval that ends at the response just accepted.
  double interval() const { return interval_; }

 private:
  Clock clock_;
  double debounce_;
  double gap_;
  Time response_ = Clock::kUnknown;
  double interval_ = 0;
  bool interrupted_ = false;
};

}  // namespace storedinfo
