#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "support/numbers.h"
#include "support/workers.h"

namespace storedinfo {

// A series holds fewer than 2^32 values, so no count of its values or pairs can overflow.
using Count = std::uint32_t;
using Positions = std::vector<Count>;

// How many values a kernel takes at once: few enough to stay in the first-level cache.
constexpr std::size_t kChunk = 1024;

// One group's values, read in place. Exactly one of the two pointers is set.
struct Series {
  const double* reals = nullptr;
  const int* integers = nullptr;  // The lowest int is a missing value.
  std::size_t size = 0;
  Positions session_ends;  // One past each session's last value.

  double operator[](std::size_t position) const {
    return reals != nullptr ? reals[position] : from_integer(integers[position]);
  }

  // Calls `visit(values, size, position)` on each chunk from `begin` to `end`.
  template <typename Visit>
  void read(std::size_t begin, std::size_t end, Visit visit) const {
    std::array<double, kChunk> converted;
    for (; begin < end; begin += kChunk) {
      const std::size_t length = std::min(kChunk, end - begin);
      if (reals == nullptr) convert(begin, length, converted.data());
      visit(reals != nullptr ? reals + begin : converted.data(), length, begin);
    }
  }

  // The first `length` values, as a series of their own.
  Series head(std::size_t length) const;

 private:
  static double from_integer(int value) {
    return value == std::numeric_limits<int>::min() ? kNaN : value;
  }
  void convert(std::size_t begin, std::size_t length, double* out) const;
};

// Cuts a series into parts for the threads, each short enough for Ctrl-C to get in between.
class Parts {
 public:
  Parts(std::size_t size, double nanoseconds_each, Workers& workers);

  std::size_t count() const { return count_; }

  // Calls `task(part, begin, end)` for every part.
  template <typename Task>
  void run(Task task) const {
    workers_.run(count_, nanoseconds_, [&](std::size_t part, std::size_t /*worker*/) {
      task(part, size_ * part / count_, size_ * (part + 1) / count_);
    });
  }

 private:
  std::size_t size_;
  double nanoseconds_;
  Workers& workers_;
  std::size_t count_;
};

struct Range {
  double low = kInfinity;
  double high = -kInfinity;
};

// The extremes of the finite values above `floor`. With no such values, `low` exceeds `high`.
Range finite_range(const Series& series, Workers& workers, double floor = -kInfinity);

}  // namespace storedinfo
