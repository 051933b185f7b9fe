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

// A loop over this many rows takes a few milliseconds, after which Ctrl-C gets its turn.
constexpr std::size_t kRowsPerCheck = kChunk * kChunk;

// The cost of a value in a pass that only waits for memory. It decides whether threads are used.
constexpr double kNanosecondsToRead = 0.2;

// Asks for the value a chunk further on, or memory would sit idle while this chunk is used. A
// prefetch may safely point anywhere.
inline void fetch_next_chunk(const double* value) {
  const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(value) + kChunk * sizeof(double);
  __builtin_prefetch(reinterpret_cast<const void*>(address), 0, 2);  // NOLINT(*-int-to-ptr)
}

// Some consecutive values of one column, read in place. Exactly one of the pointers is set.
struct Series {
  const double* reals = nullptr;
  const int* integers = nullptr;  // The lowest int is a missing value.
  std::size_t size = 0;
  std::size_t symbols = 0;  // How many symbols the integers stand for; 0 for measurements.
  Clock clock{};            // It says which values are equal.
  const float* singles = nullptr;
  bool ordered = false;  // Whether the symbols have an order.

  static Series of(const float* values, std::size_t size) {
    return {nullptr, nullptr, size, 0, {}, values};
  }

  double operator[](std::size_t position) const {
    if (reals != nullptr) return reals[position];
    return integers != nullptr ? from_integer(integers[position]) : singles[position];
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

  Series slice(std::size_t begin, std::size_t end) const {
    const auto from = [begin](auto* values) { return values == nullptr ? values : values + begin; };
    return {from(reals), from(integers), end - begin, symbols, clock, from(singles), ordered};
  }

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

// The distinct finite values in ascending order, or none if there are more than `most`.
std::vector<double> few_values(const Series& series, std::size_t most, Workers& workers);

}  // namespace storedinfo
