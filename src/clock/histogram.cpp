#include "clock/histogram.h"

#include <map>

namespace storedinfo {
namespace {

struct Drawn {
  Sample ticks;
  std::vector<std::size_t> ends;  // Where each stratum's part of them ends.
};

// Evenly spaced runs of a span's values, in whole ticks.
Drawn draw(const Series& series, const Ticks::Span& span, const Positions& strata,
           std::size_t size) {
  constexpr std::size_t kRun = 2 * kRunLength;  // Long enough to show a stratum's level.
  // The first event has no interval, and whether it has a row must not move the sample.
  const std::size_t first = span.begin + (is_gap(series[span.begin]) ? 1 : 0);
  const std::size_t stride = std::max(kRun, kRun * (span.end - first) / size);
  Drawn drawn;
  auto& [ticks, ends] = drawn;
  auto current = strata.end();
  for (std::size_t start = first; start < span.end; start += stride) {
    for (std::size_t row = start, stop = std::min(start + kRun, span.end); row < stop;) {
      const auto stratum = std::upper_bound(strata.begin(), strata.end(), row);
      if (stratum != current) ends.emplace_back();
      for (current = stratum; row < std::min<std::size_t>(stop, *stratum); ++row) {
        const double value = series[row];
        ticks.push_back(std::isfinite(value) ? std::rint(span.reading.count(value)) : kNaN);
      }
      ticks.push_back(kNaN);
      ends.back() = ticks.size();
    }
  }
  return drawn;
}

// The most edges that part the ticks of `range` and lie within `width` of each other.
std::vector<double> closest_edges(const std::vector<double>& thresholds, const Reading& reading,
                                  const Range& range, double width) {
  constexpr double kMostWhole = 1e15;  // Beyond it, doubles hardly tell one tick from the next.
  std::vector<double> edges;
  for (std::size_t i = 1; i + 1 < thresholds.size(); ++i) {
    const double edge = std::ceil(reading.count(thresholds[i]));
    const bool parts = edge > (edges.empty() ? range.low : edges.back()) && edge <= range.high;
    if (parts && std::abs(edge) < kMostWhole) edges.push_back(edge);
  }
  std::vector<double> closest;
  for (auto first = edges.begin(); first != edges.end(); ++first) {
    const auto end = std::lower_bound(first, edges.end(), *first + width);
    if (static_cast<std::size_t>(end - first) > closest.size()) closest.assign(first, end);
  }
  return closest;
}

// Strata are alike if the humps that hold most of their values agree in spread within a factor of
// two, and in mean within half a spread. Pooling then adds only a few percent to the variance.
std::pair<double, double> kind_of(const Histogram& stratum) {
  constexpr double kTwoTicks = 0.55;  // Just above the spread of a rhythm that keeps to two ticks.
  constexpr double kSpreads = 3;      // Values further from the mode are the tail, not the hump.
  constexpr double kClearly = 2;      // Standard errors: a few values of a broad hump may cluster.
  const auto counts = std::begin(stratum.counts);
  const auto mode =
      static_cast<double>(std::max_element(counts, std::end(stratum.counts)) - counts);
  for (std::size_t times = 1; times <= kMostTicks; times *= 2) {
    const double spread = kTwoTicks * static_cast<double>(times);
    const Moments hump = stratum.moments(mode - kSpreads * spread, mode + kSpreads * spread);
    const bool most = 2 * hump.count - stratum.values > kClearly * std::sqrt(stratum.values);
    if (most && hump.variance() <= spread * spread) {
      return {spread, std::floor(2 * hump.mean() / spread)};
    }
  }
  return {kMostTicks, 0};
}

}  // namespace

Moments Histogram::moments(double low, double high) const {
  Moments moments;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const auto tick = static_cast<double>(i);
    if (tick >= low && tick <= high) moments.add(tick, counts[i]);
  }
  return moments;
}

std::vector<Histogram> histograms_of(const Series& series, const Ticks::Span& span,
                                     const Positions& stratum_ends,
                                     const std::vector<double>& thresholds, std::size_t size) {
  constexpr double kMargin = 4;  // Ticks beyond an edge that shape the density at it.
  const auto& [clock, levels] = span.reading;
  const auto [ticks, ends] = draw(series, span, stratum_ends, size);
  // Ticks that repeat exactly were set, not timed. A steady rhythm repeats only for a while.
  if (is_cycle(ticks) && is_cycle(draw(series, span, stratum_ends, kMostSampled).ticks)) {
    return {};
  }
  Range range;
  for (const double tick : ticks) range = {std::min(range.low, tick), std::max(range.high, tick)};
  // Whole numbers that can be negative are scores, and just 0 and 1, or 1 and 2, code a choice.
  if (clock.rate == 1 && (range.low < 0 || (range.low <= 1 && range.high == range.low + 1))) {
    return {};
  }
  const auto edges = closest_edges(thresholds, span.reading, range, kMostTicks - 2 * kMargin);
  if (edges.empty()) return {};
  // An empty tick below the lowest shows how the histogram falls, but none lies below no time.
  const bool from_zero = (levels.empty() ? range.low : levels.front().middle()) == 0;
  const double first = std::max(range.low - (from_zero ? 0 : 1), edges.front() - kMargin);
  const double width = edges.back() + kMargin - first;
  Histogram empty;
  empty.counts.resize(static_cast<std::size_t>(width));
  for (const double edge : edges) empty.edges.push_back(static_cast<std::size_t>(edge - first));
  std::map<std::pair<double, double>, Histogram> by_kind;
  for (std::size_t stratum = 0, i = 0; stratum < ends.size(); ++stratum) {
    Histogram own = empty;
    for (; i < ends[stratum]; ++i) {
      const double place = ticks[i] - first;
      own.values += is_gap(place) ? 0 : 1;
      own.below += place < 0 ? 1 : 0;
      if (place >= 0 && place < width) ++own.counts[static_cast<std::size_t>(place)];
    }
    if (own.values == 0) continue;
    Histogram& pooled = by_kind.try_emplace(kind_of(own), empty).first->second;
    pooled.counts += own.counts;
    pooled.below += own.below;
    pooled.values += own.values;
  }
  std::vector<Histogram> histograms;
  histograms.reserve(by_kind.size());
  for (auto& [kind, histogram] : by_kind) histograms.push_back(std::move(histogram));
  return histograms;
}

}  // namespace storedinfo
