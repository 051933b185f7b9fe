#include "clock/sample.h"

#include <cstring>

#include "support/random.h"

namespace storedinfo {
namespace {

std::uint64_t bits_of(double value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  return bits;
}

}  // namespace

Sample draw_sample(const Series& series, std::size_t runs) {
  Sample sample;
  sample.reserve(runs * (kRunLength + 2));
  const auto end_run = [&sample] {
    if (!sample.empty() && !std::isnan(sample.back())) sample.push_back(kNaN);
  };
  const std::size_t spare = series.size - std::min(series.size, kRunLength);
  for (std::size_t run = 0, at = 0; run < runs; ++run) {
    at = std::max(at, spare * run / (runs - 1));
    for (std::size_t taken = 0; at < series.size && taken < kRunLength; ++at) {
      const double value = series[at];
      taken += std::isfinite(value) ? 1 : 0;
      std::isfinite(value) ? sample.push_back(value) : end_run();
    }
    end_run();
  }
  return sample;
}

Levels levels_of(Sample sample, double tolerance) {
  sample.erase(std::remove_if(sample.begin(), sample.end(), is_gap), sample.end());
  std::sort(sample.begin(), sample.end());
  Levels levels;
  for (const double value : sample) {
    if (levels.empty() || value - levels.back().high > tolerance) {
      levels.push_back({value, value, 0});
    }
    levels.back().high = value;
    ++levels.back().count;
  }
  return levels;
}

std::size_t count_repeats(const Sample& sample) {
  constexpr std::size_t kSlots = 1024;  // Few enough collisions for a few hundred values.
  std::array<double, kSlots> latest;
  latest.fill(kNaN);
  std::size_t repeats = 0;
  for (const double value : sample) {
    double& seen = latest[mix_bits(bits_of(value)) % kSlots];
    repeats += seen == value ? 1 : 0;
    seen = value;
  }
  return repeats;
}

// Looks for a nearly empty octave of sizes, with many steps just above it and many below.
bool jitters(const Sample& sample) {
  constexpr int kLeast = 8;     // Fewer steps on a side could be a few odd values.
  constexpr int kContrast = 4;  // A smooth density has about half as many in each lower octave.
  constexpr unsigned kFractionBits = 52;
  constexpr std::size_t kExponents = 2048;
  std::array<std::uint16_t, kExponents + 1> by_octave{};
  std::size_t highest = 0;
  int below = 0;
  for (std::size_t i = 1; i < sample.size(); ++i) {
    const double step = std::abs(sample[i] - sample[i - 1]);
    if (!std::isnormal(step)) continue;
    const std::size_t octave = bits_of(step) >> kFractionBits;
    highest = std::max(highest, octave);
    ++by_octave[octave];
    ++below;
  }
  for (std::size_t octave = highest; below > 0; --octave) {
    below -= by_octave[octave];
    const int above = by_octave[octave + 1] + by_octave[octave + 2];
    if (std::min(above, below) >= kLeast + kContrast * by_octave[octave]) return true;
  }
  return false;
}

bool is_cycle(const Sample& ticks) {
  const auto repeats_after = [&](std::size_t period) {
    std::size_t compared = 0;
    for (std::size_t i = 0, run = 0; i < ticks.size(); ++i) {
      run = std::isnan(ticks[i]) ? 0 : run + 1;
      if (run <= period) continue;
      if (ticks[i] != ticks[i - period]) return false;
      ++compared;
    }
    return 4 * compared >= ticks.size();  // Runs hardly longer than the period show nothing.
  };
  for (std::size_t period = 1; period <= kRunLength / 2; ++period) {
    if (repeats_after(period)) return true;
  }
  return false;
}

}  // namespace storedinfo
