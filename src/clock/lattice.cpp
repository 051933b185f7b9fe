#include "clock/lattice.h"

#include <bitset>

#include "clock/departures.h"

namespace storedinfo {
namespace {

// The furthest that a value lies from a tick, or the first distance that passes `limit`.
double furthest(const Sample& sample, double rate, double limit = kInfinity) {
  double most = 0;
  for (const double value : sample) {
    most = std::max(most, std::abs(value * rate - std::rint(value * rate)));
    if (most > limit * rate) break;
  }
  return most / rate;
}

// The number with the fewest digits that is within a share `doubt` of `rate`.
double roundest(double rate, double doubt) {
  constexpr int kMostDigits = 5;  // As in 59.94 or 119.88 frames a second.
  const int leading = static_cast<int>(std::floor(std::log10(rate)));
  for (int decimals = -leading; decimals < kMostDigits - leading; ++decimals) {
    const double power = std::pow(10.0, std::abs(decimals));
    const double round =
        decimals < 0 ? std::rint(rate / power) * power : std::rint(rate * power) / power;
    if (std::abs(round / rate - 1) <= doubt) return round;
  }
  return rate;
}

// The clock whose tick is near `tick`, if it explains the sample.
Clock try_tick(Sample sample, double tick) {
  constexpr double kRoughly = 0.4;     // The widest departure, with room for a rough tick's error.
  constexpr double kMostTicks = 1e14;  // Doubles hold every value on a finer lattice.
  constexpr double kExact = 1e-10;     // Of a tick: departures that need no evidence.
  if (furthest(sample, 1 / tick, kRoughly * tick) > kRoughly * tick) return {};
  double time = 0;
  double ticks = 0;
  double runs = 0;
  for (const double value : sample) {
    if (std::isnan(value)) {
      ++runs;
      continue;
    }
    const double count = std::rint(value / tick);
    time += count < 0 ? -value : value;
    ticks += std::abs(count);
  }
  if (ticks > kMostTicks || time <= 0 || !std::isnormal(ticks / time)) return {};
  // The errors of a run's intervals cancel in its sum, which therefore times the clock closely.
  const double doubt = 2 * runs * furthest(sample, ticks / time) / time + 1 / kMostTicks;
  const double rate = roundest(ticks / time, doubt);
  const Clock clock{rate, furthest(sample, rate)};
  if (clock.noise * rate < kExact) return clock;
  for (double& value : sample) value *= rate;
  return are_timing_errors(sample, true) ? clock : Clock{};
}

// The distances from each level to the next, in ascending order.
std::vector<double> spacings_of(const Levels& levels) {
  std::vector<double> spacings;
  for (std::size_t i = 1; i < levels.size(); ++i) {
    spacings.push_back(levels[i].middle() - levels[i - 1].middle());
  }
  std::sort(spacings.begin(), spacings.end());
  return spacings;
}

// The least of the ascending spacings is a rough tick, and each further one sharpens it.
double tick_of(const std::vector<double>& spacings) {
  double tick = spacings.front();
  double length = 0;
  double ticks = 0;
  for (const double spacing : spacings) {
    ticks += std::rint(spacing / tick);
    length += spacing;
    tick = length / ticks;
  }
  return tick;
}

// Values of one tick lie much closer together than values of two. So each jump in the sizes of the
// gaps between values suggests a clock, and these are tried from the coarsest down.
Clock search(const Sample& sample) {
  constexpr double kJump = 1.9;  // Just under the jump from one last digit to two.
  Sample with_zero = sample;
  with_zero.push_back(0);
  std::vector<double> gaps = spacings_of(levels_of(with_zero));
  gaps.insert(gaps.begin(), 0);
  for (std::size_t i = gaps.size() - 1; i-- > 0;) {
    if (gaps[i + 1] < kJump * gaps[i]) continue;
    const std::vector<double> spacings = spacings_of(levels_of(with_zero, gaps[i]));
    const Clock clock = spacings.empty() ? Clock{} : try_tick(sample, tick_of(spacings));
    if (clock.ticks()) return clock;
  }
  return {};
}

// The last decimal place to which the values seem to be written.
Clock last_decimal(const Sample& sample) {
  constexpr double kDateTimeNoise = 1e-6;  // Seconds since 1970 hold no finer digit.
  for (const double rate : {1e0, 1e1, 1e2, 1e3, 1e4}) {
    const double noise = furthest(sample, rate, kDateTimeNoise);
    if (noise <= kDateTimeNoise) return {rate, noise};
  }
  return {};
}

}  // namespace

bool fills(const Sample& sample, const Clock& clock) {
  constexpr std::size_t kTicks = 2048;  // A sample is too sparse to fill any beyond these.
  std::bitset<kTicks> seen;
  for (const double value : sample) {
    const double count = value * clock.rate + 0.5;
    if (count >= 0 && count < kTicks) seen[static_cast<std::size_t>(count)] = true;
  }
  return (seen & seen >> 1U & seen >> 2U & seen >> 3U).any();
}

Clock find_lattice(const Sample& sample) {
  const Clock decimal = last_decimal(sample);
  const bool jitter = jitters(sample);
  if (!jitter && fills(sample, decimal)) return decimal;
  const Clock found = jitter || count_repeats(sample) > 0 ? search(sample) : Clock{};
  return found.ticks() || !decimal.ticks() ? found : try_tick(sample, 1 / decimal.rate);
}

Clock find_clock(const Series& series) { return find_lattice(draw_sample(series, kLatticeRuns)); }

}  // namespace storedinfo
