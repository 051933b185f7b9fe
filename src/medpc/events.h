#pragma once

#include <cstddef>
#include <optional>

#include "support/workers.h"

namespace storedinfo {

enum class Packing { kNone, kTimeDotCode, kTimeThenCode, kCodeThenTime };

struct Coding {
  Packing packing;
  double multiplier;
  double unit;  // Seconds.
  bool deltas;
  // In time.code, the decimals hold this many digits of the time, and then the code's.
  std::size_t time_decimals = 0;
  std::size_t code_digits = 3;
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

// Only the last leaves a complete result.
enum class EventFault { kNone, kUnpaired, kNotATime, kNotACode, kBackwards, kBackwardsAcrossCodes };

struct Decoded {
  EventFault fault = EventFault::kNone;
  std::size_t slot = 0;  // Where the fault is.
};

// Writes `arrays.count()` times in seconds and as many codes. `missing` is a NaN, which stands for
// a time that went unrecorded and for the code of an event that has none.
Decoded decode_events(const EventArrays& arrays, const Coding& coding, double missing,
                      double* seconds, double* codes, Workers& workers);

}  // namespace storedinfo
