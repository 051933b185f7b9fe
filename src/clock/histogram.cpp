#include "clock/histogram.h"

#include <map>

#include "clock/ranks.h"

namespace storedinfo {
namespace {

// Evenly spaced runs of a span's values. `ends` gets where each stratum's part of them ends.
Sample draw(const Timed& timed, std::size_t size, std::vector<std::size_t>& ends) {
  constexpr std::size_t kRun = 2 * kRunLength;  // Long enough to show a stratum's level.
  const auto& [series, span, strata, thresholds] = timed;
  // The first event has no interval, and whether it has a row must not move the sample.
  const std::size_t first = span.begin + (std::isnan(series[span.begin]) ? 1 : 0);
  const std::size_t stride = std::max(kRun, kRun * (span.end - first) / size);
  Sample sample;
  sample.reserve(size + size / 2);
  auto current = strata.end();
  for (std::size_t start = first; start < span.end; start += stride) {
    for (std::size_t row = start, stop = std::min(start + kRun, span.end); row < stop;) {
      const auto stratum = std::upper_bound(strata.begin(), strata.end(), row);
      if (stratum != current) ends.emplace_back();
      for (current = stratum; row < std::min<std::size_t>(stop, *stratum); ++row) {
        sample.push_back(std::isfinite(series[row]) ? series[row] : kNaN);
      }
      sample.push_back(kNaN);
      ends.back() = sample.size();
    }
  }
  return sample;
}

// The most edges that lie within `width` ticks.
std::vector<double> closest_edges(const std::vector<double>& edges, double width) {
  std::vector<double> closest;
  for (auto first = edges.begin(); first != edges.end(); ++first) {
    const auto end = std::lower_bound(first, edges.end(), *first + width);
    if (static_cast<std::size_t>(end - first) > closest.size()) closest.assign(first, end);
  }
  return closest;
}

struct Window {
  Range ticks;                // From its first tick to the one past its last.
  std::vector<double> edges;  // The first tick of each bin but the lowest.
};

// Turns a sample into whole ticks, by `rate` or else by rank, and finds the ticks that matter.
Window convert_to_ticks(Sample& sample, double rate, const std::vector<double>& thresholds) {
  constexpr double kMargin = 4;        // Ticks beyond an edge that shape the density at it.
  constexpr double kMostWhole = 1e15;  // Beyond it, doubles hardly tell one tick from the next.
  const Levels levels = rate > 0 ? Levels{} : without_strays(tied_levels(sample));
  const auto count = [&](double value) {
    return rate > 0 || std::isnan(value) ? value * rate
                                         : static_cast<double>(rank_of(value, levels));
  };
  Range range;
  for (double& value : sample) {
    value = std::rint(count(value));
    range = {std::min(range.low, value), std::max(range.high, value)};
  }
  // Whole numbers that can be negative are scores, and just 0 and 1, or 1 and 2, code a choice.
  if (rate == 1 && (range.low < 0 || (range.low <= 1 && range.high == range.low + 1))) return {};
  std::vector<double> edges;
  for (std::size_t i = 1; i + 1 < thresholds.size(); ++i) {
    const double edge = std::ceil(count(thresholds[i]));
    const bool parts = edge > (edges.empty() ? range.low : edges.back()) && edge <= range.high;
    if (parts && std::abs(edge) < kMostWhole) edges.push_back(edge);
  }
  edges = closest_edges(edges, kMostTicks - 2 * kMargin);
  if (edges.empty()) return {};
  // An empty tick below the lowest shows how the histogram falls, but none lies below no time.
  const bool from_zero = (rate > 0 ? range.low : levels.front().low) == 0;
  const double lowest = from_zero ? range.low : range.low - 1;
  return {{std::max(lowest, edges.front() - kMargin), edges.back() + kMargin}, edges};
}

// Strata are alike if their spreads agree within a factor of two, and their means within half a
// spread. Pooling them then adds only a few percent to the variance.
std::pair<double, double> kind_of(const Sample& ticks, const Range& window) {
  constexpr double kTwoTicks = 0.5;  // No rhythm that keeps to two ticks has a larger spread.
  double values = 0;
  double sum = 0;
  double squares = 0;
  for (const double tick : ticks) {
    if (std::isnan(tick)) continue;
    const double place = std::clamp(tick, window.low, window.high) - window.low;
    ++values;
    sum += place;
    squares += place * place;
  }
  const double mean = sum / std::max(values, 1.0);
  double spread = kTwoTicks;
  while (values * spread * spread < squares - sum * mean) spread *= 2;
  return {spread, std::floor(2 * mean / spread)};
}

}  // namespace

std::vector<Histogram> histograms_of(const Timed& timed, std::size_t size) {
  constexpr double kEnough = 1024;  // Values that give a histogram its shape.
  std::vector<std::size_t> ends;
  Sample sample = draw(timed, size, ends);
  const auto [window, edges] = convert_to_ticks(sample, timed.span.rate, timed.thresholds);
  if (edges.empty()) return {};
  Histogram empty;
  empty.shares.resize(static_cast<std::size_t>(window.high - window.low));
  for (const double edge : edges)
    empty.edges.push_back(static_cast<std::size_t>(edge - window.low));
  empty.cycle = is_cycle(sample);

  std::vector<Histogram> histograms;
  std::map<std::pair<double, double>, std::size_t> latest;  // The histogram of each kind.
  double total = 0;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    const Sample ticks(sample.data() + (i > 0 ? ends[i - 1] : 0), sample.data() + ends[i]);
    if (std::all_of(ticks.begin(), ticks.end(), is_gap)) continue;
    auto& index = latest.try_emplace(kind_of(ticks, window), histograms.size()).first->second;
    if (index == histograms.size() || histograms[index].values >= kEnough) {
      index = histograms.size();
      histograms.push_back(empty);
    }
    Histogram& histogram = histograms[index];
    for (const double tick : ticks) {
      if (is_gap(tick)) continue;
      ++total;
      ++histogram.values;
      if (tick < window.low) {
        ++histogram.below;
      } else if (tick < window.high) {
        ++histogram.shares[static_cast<std::size_t>(tick - window.low)];
      }
    }
  }
  for (Histogram& histogram : histograms) {
    for (double& share : histogram.shares) share /= histogram.values;
    histogram.below /= histogram.values;
    histogram.weight = histogram.values / total;
  }
  return histograms;
}

}  // namespace storedinfo
