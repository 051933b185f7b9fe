#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "events/event_times.h"
#include "support/workers.h"

namespace storedinfo {

// What one kind of event means for the table of responses.
struct EventKind {
  bool response = false;
  bool interrupts = false;
  std::optional<std::size_t> context;  // Its place in `ResponseColumns::contexts`.
};

struct ResponseLog {
  EventTimes events;
  const int* kind_of_row;  // Counts from 1, as R does.
  std::vector<EventKind> kinds;
  double debounce;
};

// The time, and the number of responses, since the last event of one kind.
struct ContextColumns {
  double* since;
  int* after;
};

// Each has room for `count_responses()` values.
struct ResponseColumns {
  int* row;     // In the log, from 1.
  int* number;  // In the session, from 1.
  double* time_in_session;
  double* interval;
  std::vector<ContextColumns> contexts;
  double missing_time;
  int missing_count;
};

// The responses that are not bounces.
std::size_t count_responses(const ResponseLog& log, Workers& workers);

void tabulate_responses(const ResponseLog& log, const ResponseColumns& columns, Workers& workers);

}  // namespace storedinfo
