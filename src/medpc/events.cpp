#include "medpc/events.h"

#include <algorithm>
#include <cmath>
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
  constexpr double kThousandths = 1e3;
  constexpr double kMostDrift = 2e-7;  // Less than a sixth decimal that was meant.
  const double rounded = std::rint(value * kThousandths) / kThousandths;
  return std::abs(rounded - value) < kMostDrift ? rounded : value;
}

struct Event {
  double time;
  double code;
};

std::optional<Event> split_decimals(double value, const Coding& coding) {
  const double whole = std::floor(value);
  const double scale = kPowersOfTen[coding.time_decimals + coding.code_digits];
  const double decimals = std::rint((value - whole) * scale);
  if ((whole * scale + decimals) / scale != value) return std::nullopt;
  if (coding.time_decimals == 0) return Event{whole, decimals};
  const double codes = kPowersOfTen[coding.code_digits];
  const double ticks = kPowersOfTen[coding.time_decimals];
  const double fraction = std::floor(decimals / codes);
  return Event{(whole * ticks + fraction) / ticks, decimals - fraction * codes};
}

// Gives nothing if the value cannot have been packed in this way.
std::optional<Event> unpack(double value, const Coding& coding, const DecimalRounder& round) {
  if (coding.packing == Packing::kTimeDotCode) return split_decimals(value, coding);
  const double leading = std::floor(value / coding.multiplier);
  const double trailing = round(value - leading * coding.multiplier, value);
  if (coding.packing == Packing::kCodeThenTime) return Event{trailing, leading};
  if (trailing != std::floor(trailing)) return std::nullopt;
  return Event{leading, trailing};
}

// The first event that comes before an earlier one, or `count`. Unrecorded times are passed over.
std::size_t first_fall(const double* seconds, std::size_t count) {
  double latest = 0;
  for (std::size_t event = 0; event < count; ++event) {
    if (seconds[event] < latest) return event;
    if (seconds[event] > latest) latest = seconds[event];
  }
  return count;
}

// Some programs write one kind of event after another, so only each code's own times must rise.
Decoded find_backwards(const double* seconds, const double* codes, const EventArrays& arrays,
                       Workers& workers) {
  const std::size_t fall = first_fall(seconds, arrays.count());
  if (fall == arrays.count()) return {};
  if (std::isnan(codes[fall])) return {EventFault::kBackwards, arrays.first + fall};
  std::unordered_map<double, double> latest;
  for (std::size_t event = 0; event < arrays.count(); ++event) {
    if (event % kEventsPerCheckpoint == 0) workers.checkpoint();
    if (std::isnan(seconds[event])) continue;
    double& before = latest[codes[event]];
    if (seconds[event] < before) return {EventFault::kBackwards, arrays.first + event};
    before = seconds[event];
  }
  return {EventFault::kBackwardsAcrossCodes, arrays.first + fall};
}

}  // namespace

EventArrays::EventArrays(Array time_array, std::optional<Array> code_array)
    : times(time_array),
      codes(code_array),
      last(std::max(without_trailing_zeros(times), codes ? without_trailing_zeros(*codes) : 0)) {
  const bool starts_with_marker = times.size > 0 && times.values[0] < 0;
  if (starts_with_marker) first = 1;
}

Decoded decode_events(const EventArrays& arrays, const Coding& coding, double missing,
                      double* seconds, double* codes, Workers& workers) {
  const std::size_t paired = std::min(arrays.times.size, arrays.codes.value_or(arrays.times).size);
  if (paired < arrays.last) return {EventFault::kUnpaired, paired};
  const DecimalRounder& round = decimal_rounder();
  double clock = 0;
  for (std::size_t index = 0; index < arrays.count(); ++index) {
    if (index % kEventsPerCheckpoint == 0) workers.checkpoint();
    const std::size_t slot = arrays.first + index;
    const double value = arrays.times.values[slot];
    if (!(value >= 0 && value < kLargestValue)) return {EventFault::kNotATime, slot};
    Event event{without_drift(value), arrays.codes ? arrays.codes->values[slot] : missing};
    if (arrays.codes && !std::isfinite(event.code)) return {EventFault::kNotACode, slot};
    // Once the clock has started, a zero is a slot that the program never filled.
    if (value == 0 && clock > 0 && !coding.deltas) {
      seconds[index] = missing;
      codes[index] = event.code == 0 ? missing : event.code;
      continue;
    }
    if (coding.packing != Packing::kNone) {
      const std::optional<Event> unpacked = unpack(event.time, coding, round);
      if (!unpacked) return {EventFault::kNotACode, slot};
      event = *unpacked;
    }
    clock = coding.deltas ? round(clock + event.time, clock + event.time) : event.time;
    // The unit, the clock and their product each bring an error, hence the wider margin.
    seconds[index] = round(clock * coding.unit, 2 * clock * coding.unit);
    codes[index] = event.code;
  }
  return find_backwards(seconds, codes, arrays, workers);
}

}  // namespace storedinfo
