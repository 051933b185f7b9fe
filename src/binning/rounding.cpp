#include "binning/rounding.h"

#include <cmath>

namespace storedinfo {
namespace {

// Every decimal clock down to 0.1 ms ticks on this grid.
constexpr double kTicksPerUnit = 1e4;
// A day of seconds rounds by 1.5e-11, and a date-time by up to 4.8e-7.
constexpr double kLeastNoise = 1e-9;
constexpr double kMostNoise = 1e-6;
// Other clocks get kLeastNoise, but never more than this share of a value, so that a series of
// tiny measurements stays distinct.
constexpr double kRelativeNoise = 1e-7;
constexpr std::size_t kSample = 64;

double nearest_tick(double value) { return std::nearbyint(value * kTicksPerUnit) / kTicksPerUnit; }

// Rounding leaves a few distinct values around a tick; measurements that vary leave many.
bool mostly_repeats(std::vector<double> sample) {
  std::sort(sample.begin(), sample.end());
  const auto distinct = std::unique(sample.begin(), sample.end()) - sample.begin();
  return 2 * static_cast<std::size_t>(distinct) <= sample.size();
}

}  // namespace

Rounding::Rounding(const Series& series) {
  std::vector<double> sample;
  double worst = 0;
  bool one_tick = true;
  const std::size_t stride = series.size / kSample + 1;
  for (std::size_t start = 0; start < series.size; start += stride) {
    // Zeros and gaps say nothing about the clock, so look a little further for a value that does.
    const std::size_t stop = std::min({start + stride, start + kChunk, series.size});
    for (std::size_t position = start; position < stop; ++position) {
      const double value = series[position];
      if (!std::isfinite(value) || value == 0) continue;
      const double tick = nearest_tick(value);
      worst = std::max(worst, std::abs(value - tick));
      if (worst > kMostNoise || tick == 0) return;
      one_tick = one_tick && (sample.empty() || tick == nearest_tick(sample.front()));
      sample.push_back(value);
      break;
    }
  }
  if (sample.empty() || (one_tick && !mostly_repeats(sample))) return;
  clock_noise_ = std::clamp(16 * worst, kLeastNoise, kMostNoise);
}

double Rounding::slack(double value) const {
  const double size = std::abs(value);
  const double noise = std::max(clock_noise_, std::min(kRelativeNoise * size, kLeastNoise));
  return noise + 2 * std::numeric_limits<double>::epsilon() * size;
}

double Rounding::snap(double value) const {
  const double tick = nearest_tick(value);
  return std::abs(value - tick) <= clock_noise_ && tick != 0 ? tick : value;
}

}  // namespace storedinfo
