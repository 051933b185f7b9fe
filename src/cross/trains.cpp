#include "cross/trains.h"

#include <cmath>
#include <limits>

#include "clock/clock.h"
#include "support/error.h"

namespace storedinfo {
namespace {

// The ticks in a whole group are kept below this, so that doubles hold their sums exactly.
constexpr double kMostTicks = 0x1p50;

// Nearer to halfway between two ticks, a step could belong to either.
constexpr double kFurthestFromTick = 0.4;

// The time from each event to the one before; NaN where a session starts, and at a missing time.
std::vector<double> steps_of(const EventLog& log) {
  std::vector<double> steps(log.session_ends.back(), kNaN);
  std::size_t begin = 0;
  for (const std::size_t end : log.session_ends) {
    for (std::size_t i = begin + 1; i < end; ++i) {
      const double step = log.times[i] - log.times[i - 1];
      // One instant, reached by two sums, can differ in its last digits.
      const double rounding = 2 * std::numeric_limits<double>::epsilon() * std::abs(log.times[i]);
      steps[i] = step <= rounding ? 0 : step;
    }
    begin = end;
  }
  return steps;
}

// The rate of the clock that timed every step, or else of one too fine to matter.
double tick_rate(const std::vector<double>& steps) {
  const double rate = find_clock(Series{steps.data(), nullptr, steps.size()}).rate;
  double total = 0;
  bool on_clock = rate > 0;
  for (const double step : steps) {
    if (std::isnan(step)) continue;
    total += step;
    on_clock =
        on_clock && std::abs(step * rate - std::floor(step * rate + 0.5)) < kFurthestFromTick;
  }
  if (total == 0) return 1;
  if (!std::isnormal(kMostTicks / total)) {
    throw storedinfo_error("The values in `time` are too large or too small to be seconds.");
  }
  return on_clock && total * rate < kMostTicks ? rate : kMostTicks / total;
}

}  // namespace

Trains split_into_trains(const EventLog& log, const std::vector<std::size_t>& kinds) {
  const std::vector<double> steps = steps_of(log);
  const std::size_t count = *std::max_element(kinds.begin(), kinds.end()) + 1;
  Trains result{std::vector<Train>(count), tick_rate(steps)};
  std::vector<Train*> train_of(count);
  std::vector<Train*> wanted;
  for (const std::size_t kind : kinds) {
    if (train_of[kind] == nullptr) wanted.push_back(train_of[kind] = &result.of_kind[kind]);
  }
  const auto start_session = [&] {
    for (Train* train : wanted) {
      train->session_starts.push_back(static_cast<Count>(train->times.size()));
    }
  };
  Tick now = 0;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (std::isnan(log.times[i])) continue;
    if (std::isnan(steps[i])) start_session();
    now += std::isnan(steps[i]) ? 1 : std::llround(steps[i] * result.ticks_a_second);
    const auto kind = static_cast<std::size_t>(log.kinds[i] - 1);
    Train* train = kind < train_of.size() ? train_of[kind] : nullptr;
    if (train != nullptr && (train->times.empty() || train->times.back() < now)) {
      train->times.push_back(now);
    }
  }
  start_session();
  return result;
}

}  // namespace storedinfo
