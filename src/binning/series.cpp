#include "binning/series.h"

#include <numeric>

#include "support/tuned.h"

namespace storedinfo {
namespace {

constexpr std::size_t kLongestPart = std::size_t{1} << 19U;

// Several parts a thread even out a late start.
std::size_t parts_for(std::size_t threads) { return threads == 1 ? 1 : 4 * threads; }

// The extremes of `select(value)`, which NaN never joins. Separate ones for each lane let the
// compiler use vector instructions.
template <typename Select>
Range extremes(const double* values, std::size_t size, Select select) {
  constexpr std::size_t kLanes = 16;
  std::array<double, kLanes> lows{};
  std::array<double, kLanes> highs{};
  lows.fill(Range().low);
  highs.fill(Range().high);
  const auto widen = [&](std::size_t lane, double value) {
    lows[lane] = value < lows[lane] ? value : lows[lane];
    highs[lane] = value > highs[lane] ? value : highs[lane];
  };
  std::size_t done = 0;
  for (; done + kLanes <= size; done += kLanes) {
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < kLanes; ++lane) widen(lane, select(values[done + lane]));
  }
  for (; done < size; ++done) widen(0, select(values[done]));
  return {*std::min_element(lows.begin(), lows.end()),
          *std::max_element(highs.begin(), highs.end())};
}

Range chunk_range(const double* values, std::size_t size, double floor) {
  const Range all = extremes(values, size, [](double value) { return value; });
  if (all.low > floor && all.high < kInfinity) return all;
  return extremes(values, size, [floor](double value) {
    const double above = value > floor ? value : kNaN;
    return value < kInfinity ? above : kNaN;
  });
}

Range join(const Range& a, const Range& b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

}  // namespace

Series Series::head(std::size_t length) const {
  Positions ends(session_ends.begin(),
                 std::lower_bound(session_ends.begin(), session_ends.end(), length));
  ends.push_back(static_cast<Count>(length));
  return {reals, integers, length, ends};
}

void Series::convert(std::size_t begin, std::size_t length, double* out) const {
  tuned([source = integers + begin, length, out] {
    for (std::size_t i = 0; i < length; ++i) out[i] = from_integer(source[i]);
  });
}

Parts::Parts(std::size_t size, double nanoseconds_each, Workers& workers)
    : size_(size),
      nanoseconds_(nanoseconds_each * static_cast<double>(size)),
      workers_(workers),
      count_(std::max(parts_for(workers.width(size, nanoseconds_)), size / kLongestPart)) {}

Range finite_range(const Series& series, Workers& workers, double floor) {
  const Parts parts(series.size, 0.3, workers);
  std::vector<Range> ranges(parts.count());
  parts.run([&](std::size_t part, std::size_t begin, std::size_t end) {
    // Going backwards leaves the start of the series in cache for the pass that follows.
    Range range;
    series.read(series.size - end, series.size - begin,
                [&](const double* values, std::size_t size, std::size_t /*at*/) {
                  range = join(range, tuned([=] { return chunk_range(values, size, floor); }));
                });
    ranges[part] = range;
  });
  return std::accumulate(ranges.begin(), ranges.end(), Range(), join);
}

}  // namespace storedinfo
