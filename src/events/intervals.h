#pragma once

#include <cstddef>
#include <vector>

#include "support/workers.h"

namespace storedinfo {

// Times in the order of their rows. Rows count from 0.
struct EventTimes {
  const double* times;
  bool integer64;  // Each double's bits are a 64-bit integer, as in the bit64 package.
  std::size_t size;
  std::vector<std::size_t> session_starts;  // Ascending.
  const int* interruptions;                 // Not 0 at each row that is another event; or null.
  double debounce;
};

struct TimeFaults {
  std::vector<std::size_t> infinite;
  std::vector<std::size_t> backwards;
};

// Writes the interval that ends at each row, or `missing`.
TimeFaults measure_intervals(const EventTimes& events, double missing, double* intervals,
                             Workers& workers);

}  // namespace storedinfo
