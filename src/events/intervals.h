#pragma once

#include "events/event_times.h"
#include "support/workers.h"

namespace storedinfo {

TimeFaults find_time_faults(const EventTimes& events, Workers& workers);

struct IntervalRules {
  const int* interruptions;  // 1 at each row that is another event; or null.
  double debounce;
  double gap;      // Written for an interval that cannot be measured.
  double skipped;  // Written in a row that is no response: a bounce or an interruption.
};

// Writes the interval that ends at each row.
TimeFaults measure_intervals(const EventTimes& events, const IntervalRules& rules,
                             double* intervals, Workers& workers);

}  // namespace storedinfo
