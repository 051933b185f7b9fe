#include "clock/clock_sample.h"

#include <cstring>

#include "support/random.h"

namespace storedinfo {

ClockSample draw_clock_sample(const Series& series) {
  constexpr std::size_t kRuns = ClockSample::kRuns;
  constexpr std::size_t kRunLength = ClockSample::kRunLength;
  ClockSample sample;
  sample.values.reserve(kRuns * kRunLength);
  const std::size_t spare = series.size - std::min(series.size, kRunLength);
  std::size_t at = 0;
  for (std::size_t run = 0; run < kRuns; ++run) {
    const std::size_t start = spare * run / (kRuns - 1);
    if (start > at) sample.end_run();
    const std::size_t goal = sample.values.size() + kRunLength;
    for (at = std::max(at, start); at < series.size && sample.values.size() < goal; ++at) {
      const double value = series[at];
      std::isfinite(value) ? sample.values.push_back(value) : sample.end_run();
    }
  }
  sample.end_run();
  return sample;
}

std::vector<double> thin_out(const std::vector<double>& values) {
  std::vector<double> kept;
  kept.reserve(values.size() + 1);
  std::array<std::uint16_t, 1024> latest{};  // By hash, a place in `kept`, from 1.
  for (const double value : values) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    std::uint16_t& seen = latest[mix_bits(bits) % latest.size()];
    if (seen > 0 && kept[seen - 1] == value) continue;
    kept.push_back(value);
    seen = static_cast<std::uint16_t>(kept.size());
  }
  return kept;
}

std::vector<double> distinct(std::vector<double> values, double tolerance) {
  std::sort(values.begin(), values.end());
  const auto same = [=](double kept, double next) { return next - kept <= tolerance; };
  values.erase(std::unique(values.begin(), values.end(), same), values.end());
  return values;
}

}  // namespace storedinfo
