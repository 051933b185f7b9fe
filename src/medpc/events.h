#pragma once

#include <cstddef>
#include <optional>

#include "support/workers.h"

namespace storedinfo {

// In the order of `packings` in R.
enum class Packing { kNone, kTimeDotCode, kTimeThenCode, kCodeThenTime };

struct Coding {
  Packing packing;
  double multiplier;
  double unit;  // Seconds.
  bool deltas;
};

struct Array {
  const double* values;
  std::size_t size;
};

// One session's arrays, with the slots from `first` up to `last` holding events.
struct EventArrays {
  EventArrays(Array time_array, std::optional<Array> code_array);

  std::size_t count() const { return last - first; }

  Array times;
  std::optional<Array> codes;
  std::size_t first = 0;
  std::size_t last;
};

// In the order of `event_faults` in R. Only the last leaves a complete result.
enum class EventFault { kNone, kUnpaired, kNotATime, kNotACode, kBackwards, kBackwardsAcrossCodes };

struct Decoded {
  EventFault fault = EventFault::kNone;
  std::size_t index = 0;  // The slot at fault.
};

// Writes `arrays.count()` times in seconds and as many codes. Without codes, writes `no_code`.
Decoded decode_events(const EventArrays& arrays, const Coding& coding, int no_code, double* seconds,
                      int* codes, Workers& workers);

}  // namespace storedinfo
