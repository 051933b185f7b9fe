#include "events/intervals.h"

#include <cstddef>

#include "events/interval_meter.h"

namespace storedinfo {

TimeFaults find_time_faults(const EventTimes& events, Workers& workers) {
  return with_clock(events, [&](auto clock) {
    return walk_log(events, clock, workers, [](std::size_t, auto, bool) {});
  });
}

TimeFaults measure_intervals(const EventTimes& events, const IntervalRules& rules,
                             double* intervals, Workers& workers) {
  return with_clock(events, [&](auto clock) {
    IntervalMeter meter(clock, rules.debounce, rules.gap);
    return walk_log(events, clock, workers, [=](std::size_t row, auto time, bool first) mutable {
      if (first) meter.start_session();
      const bool interrupts = rules.interruptions != nullptr && rules.interruptions[row] == 1;
      if (interrupts) meter.interrupt();
      intervals[row] = !interrupts && meter.accept(time) ? meter.interval() : rules.skipped;
    });
  });
}

}  // namespace storedinfo
