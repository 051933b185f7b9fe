#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "clock/clock.h"
#include "support/numbers.h"
#include "support/workers.h"

namespace storedinfo {

// A series holds fewer than 2^32 values, so no count of its values or pairs can overflow.
using Count = std::uint32_t;
using Positions = std::vector<Count>;

// How many values a kernel takes at once: few enough to stay in the first-level cache.
constexpr std::size_t kChunk = 1024;

// Some consecutive values of one column, read in place. Exactly one of the two pointers is set.
struct Series {
  const double* reals = nullptr;
  const int* integers = nullptr;  // The lowest int is a missing value.
  std::size_t size = 0;
  std::size_t symbols = 0;  // How many symbols the integers stand for; 0 for measurements.
  Clock clock{};            // Values are read as its ticks.

  double operator[](std::size_t position) const {
    const double value = reals != nullptr ? reals[position] : from_integer(integers[position]);
    return clock.snaps() ? clock.snap(value) : value;
  }

  // Calls `visit(values, size, position)` on each chunk from `begin` to `end`.
  template <typename Visit>
  void read(std::size_t begin, std::size_t end, Visit visit) const {
    std::array<double, kChunk> converted;
    const bool as_stored = reals != nullptr && !clock.snaps();
    for (; begin < end; begin += kChunk) {
      const std::size_t length = std::min(kChunk, end - begin);
      if (!as_stored) convert(begin, length, converted.data());
      visit(as_stored ? reals + begin : converted.data(), length, begin);
    }
  }

  // How many of some values are finite. It stops looking once there are `enough`.
  std::size_t count_finite(std::size_t begin, std::size_t end, std::size_t enough) const {
    std::size_t found = 0;
    while (begin < end && found < enough) {
      const std::size_t stop = begin + std::min(end - begin, enough - found);
      if (reals != nullptr) {
        for (; begin < stop; ++begin) found += std::abs(reals[begin]) < kInfinity ? 1 : 0;
      } else {
        for (; begin < stop; ++begin) found += integers[begin] != kMissing ? 1 : 0;
      }
    }
    return found;
  }

  Series slice(std::size_t begin, std::size_t end) const {
    return {reals == nullptr ? nullptr : reals + begin,
            integers == nullptr ? nullptr : integers + begin, end - begin, symbols, clock};
  }

  // The same values, read on the clock that they show.
  Series on_own_clock() const { return {reals, integers, size, symbols, find_clock(*this)}; }

 private:
  static constexpr int kMissing = std::numeric_limits<int>::min();
  static double from_integer(int value) { return value == kMissing ? kNaN : value; }
  void convert(std::size_t begin, std::size_t length, double* out) const;
};

struct Part {
  std::size_t begin;
  std::size_t end;
  std::size_t worker;  // Below Parts::threads().
  std::size_t index;   // Below Parts::count().
};

// Cuts a series into parts for the threads, each short enough for Ctrl-C to get in between.
class Parts {
 public:
  Parts(std::size_t size, double nanoseconds_each, Workers& workers);

  std::size_t count() const { return count_; }
  std::size_t threads() const { return workers_.width(count_, nanoseconds_); }

  // Calls `task(part)` for every part.
  template <typename Task>
  void run(Task task) const {
    workers_.run(count_, nanoseconds_, [&](std::size_t part, std::size_t worker) {
      task(Part{size_ * part / count_, size_ * (part + 1) / count_, worker, part});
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

// Whether the values in each stretch hardly ever fall, as is so of the times of events.
// A short series, or a few values that recur, could do that by chance or by design. `starts` holds
// each stretch's first row, counted from 1.
bool only_rises(const Series& series, const Series& starts);

// Numbers with no more distinct values than this are not binned by default.
constexpr std::size_t kMostUnbinned = 12;
constexpr std::size_t kLeastRepeats = 4;  // How often they must occur, on average.

// The distinct finite values in ascending order, if they are few and recur; otherwise none.
std::vector<double> few_values(const Series& series, Workers& workers);

}  // namespace storedinfo
