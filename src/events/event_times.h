#pragma once

#include <cstddef>
#include <vector>

namespace storedinfo {

// Times in the order of their rows. Rows count from 0.
struct EventTimes {
  const double* times;
  bool integer64;  // Each double's bits are a 64-bit integer, as in the bit64 package.
  std::size_t size;
  std::vector<std::size_t> session_starts;  // Ascending, from 0.
};

struct TimeFaults {
  std::vector<std::size_t> infinite;
  std::vector<std::size_t> backwards;
};

}  // namespace storedinfo
