#include "medpc/events.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>

#include "binning/decimals.h"

namespace storedinfo {
namespace {

constexpr std::size_t kEventsPerCheckpoint = 1U << 16U;

// Beyond this, a double no longer holds every digit of a packed value.
constexpr double kLargestValue = 0x1p53;

std::size_t without_trailing_zeros(Array array) {
  while (array.size > 0 && array.values[array.size - 1] == 0) --array.size;
  return array.size;
}

// A program that counts time by adding 0.001 drifts, and a stripped file prints all of the drift:
// 3595.24199999983 for 3595.242.
double without_drift(double value) {
  const double rounded = std::rint(value * 1e3) / 1e3;
  return std::abs(rounded - value) < 2e-7 ? rounded : value;
}

struct Event {
  double time;
  double code;
};

// A code that is not whole shows that the value is not packed in this way.
Event unpack(double value, const Coding& coding, const DecimalRounder& round) {
  if (coding.packing == Packing::kNone) return {value, 0};
  if (coding.packing == Packing::kTimeDotCode) {
    const double time = std::floor(value);
    const double code = std::rint((value - time) * 1e3);
    return {time, (time * 1e3 + code) / 1e3 == value ? code : 0.5};
  }
  const double leading = std::floor(value / coding.multiplier);
  const double trailing = round(value - leading * coding.multiplier, value);
  return coding.packing == Packing::kTimeThenCode ? Event{leading, trailing}
                                                  : Event{trailing, leading};
}

// Some programs write one kind of event after another, so only each code's own times must rise.
Decoded find_backwards(const double* seconds, const int* codes, const EventArrays& arrays,
                       Workers& workers) {
  const double* fall = std::is_sorted_until(seconds, seconds + arrays.count());
  if (fall == seconds + arrays.count()) return {};
  std::unordered_map<int, double> latest;
  for (std::size_t event = 0; event < arrays.count(); ++event) {
    if (event % kEventsPerCheckpoint == 0) workers.checkpoint();
    double& before = latest[codes[event]];
    if (seconds[event] < before) return {EventFault::kBackwards, arrays.first + event};
    before = seconds[event];
  }
  return {EventFault::kBackwardsAcrossCodes,
          arrays.first + static_cast<std::size_t>(fall - seconds)};
}

}  // namespace

EventArrays::EventArrays(Array time_array, std::optional<Array> code_array)
    : times(time_array),
      codes(code_array),
      last(std::max(without_trailing_zeros(times), codes ? without_trailing_zeros(*codes) : 0)) {
  const bool starts_with_marker = times.size > 0 && times.values[0] < 0;
  if (starts_with_marker) first = 1;
}

Decoded decode_events(const EventArrays& arrays, const Coding& coding, int no_code, double* seconds,
                      int* codes, Workers& workers) {
  const std::size_t paired = std::min(arrays.times.size, arrays.codes.value_or(arrays.times).size);
  if (paired < arrays.last) return {EventFault::kUnpaired, paired};
  const DecimalRounder& round = decimal_rounder();
  const bool coded = arrays.codes || coding.packing != Packing::kNone;
  double clock = 0;
  for (std::size_t event = 0; event < arrays.count(); ++event) {
    if (event % kEventsPerCheckpoint == 0) workers.checkpoint();
    const std::size_t slot = arrays.first + event;
    const double value = arrays.times.values[slot];
    if (!(value >= 0 && value < kLargestValue)) return {EventFault::kNotATime, slot};
    auto [time, code] = unpack(without_drift(value), coding, round);
    if (arrays.codes) code = arrays.codes->values[slot];
    if (!(std::abs(code) <= std::numeric_limits<int>::max()) || code != static_cast<int>(code)) {
      return {EventFault::kNotACode, slot};
    }
    clock = coding.deltas ? round(clock + time, clock + time) : time;
    // The unit, the clock and their product each bring an error, hence the wider margin.
    seconds[event] = round(clock * coding.unit, 2 * clock * coding.unit);
    codes[event] = coded ? static_cast<int>(code) : no_code;
  }
  return find_backwards(seconds, codes, arrays, workers);
}

}  // namespace storedinfo
