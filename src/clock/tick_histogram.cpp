#include "clock/tick_histogram.h"

#include <numeric>

#include "support/counts.h"
#include "support/tuned.h"

namespace storedinfo {
namespace {

constexpr std::size_t kMargin = 4;  // Ticks around the edges that shape the density at them.

}  // namespace

// Only closely spaced edges matter, so the window is the one that holds most of them.
TickHistogram tick_histogram(const Series& series, const std::vector<double>& thresholds) {
  const Clock& clock = series.clock;
  const double least = clock.scale.starts_at_zero() ? 0 : -1e15;
  const double allowance = clock.scale.plain() ? 0 : 0.05;  // Scaled values may have been rounded.
  std::vector<double> edges;
  for (std::size_t i = 1; i + 1 < thresholds.size(); ++i) {
    const double tick = std::ceil(clock.count(thresholds[i]) - allowance);
    if (tick > least && tick < 1e15 && (edges.empty() || tick > edges.back()))
      edges.push_back(tick);
  }
  auto first = edges.begin();
  auto end = first;
  for (auto start = edges.begin(); start != edges.end(); ++start) {
    const auto stop = std::lower_bound(start, edges.end(), *start + kMostTicks - 2 * kMargin);
    if (stop - start > end - first) std::tie(first, end) = std::pair(start, stop);
  }
  if (first == end) return {};

  const double lowest = std::max(least, *first - kMargin);
  const double width = end[-1] + kMargin - lowest;
  // Gaps, negative values, values below the window, its ticks, and values above it.
  std::array<Count, kMostTicks + 4> counts{};
  auto spare = counts;
  const std::size_t stride = (series.size / kMostSampled + 1) * kChunk;
  for (std::size_t at = 0; at < series.size; at += stride) {
    series.read(at, std::min(at + kChunk, series.size), [&](const double* values, auto size, auto) {
      std::array<double, kChunk> times;
      if (!clock.scale.plain()) {
        for (std::size_t i = 0; i < size; ++i) {
          times[i] = std::isfinite(values[i]) ? clock.scale.to_time(values[i]) : kNaN;
        }
        values = times.data();
      }
      tuned([=, rate = clock.rate, even = counts.data(), odd = spare.data()] {
        std::array<int, kChunk> places;
        for (std::size_t i = 0; i < size; ++i) {
          double place = values[i] * rate - lowest + 3.5;
          place = place > 2 ? place : 2;
          place = place < width + 3 ? place : width + 3;
          const double sign = values[i] < least ? 1 : 0;
          places[i] = static_cast<int>(values[i] >= least ? place : sign);
        }
        increment(places.data(), size, std::array{even, odd, even, odd});
      });
    });
  }
  add_counts(spare.data(), spare.size(), counts.data());
  const double total = std::accumulate(counts.begin() + 1, counts.end(), 0.0);
  if (100.0 * counts[1] >= total) return {};  // These are not intervals.
  TickHistogram histogram{
      std::vector<double>(static_cast<std::size_t>(width)), counts[2] / total, total, {}};
  for (std::size_t i = 0; i < histogram.shares.size(); ++i) {
    histogram.shares[i] = counts[i + 3] / total;
  }
  for (; first != end; ++first)
    histogram.edges.push_back(static_cast<std::size_t>(*first - lowest));
  return histogram;
}

}  // namespace storedinfo
