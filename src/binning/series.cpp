#include "binning/series.h"

#include <cmath>
#include <numeric>
#include <set>

#include "support/tuned.h"

namespace storedinfo {
namespace {

// Even the slowest pass over a part lets Ctrl-C in within a few milliseconds.
constexpr std::size_t kLongestPart = std::size_t{1} << 19U;

std::size_t parts_for(std::size_t threads) {
  constexpr std::size_t kPerThread = 4;  // Several even out a thread's late start.
  return threads == 1 ? 1 : kPerThread * threads;
}

// The extremes of `select(value)`, which NaN never joins. Separate ones for each lane let the
// compiler use vector instructions.
template <typename Select>
Range extremes(const double* values, std::size_t size, Select select) {
  constexpr std::size_t kLanes = 16;  // Four AVX2 registers, so that no step waits for the last.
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

void Series::convert(std::size_t begin, std::size_t length, double* out) const {
  tuned([whole = integers, single = singles, begin, length, out] {
    if (whole != nullptr) {
      for (std::size_t i = 0; i < length; ++i) out[i] = from_integer(whole[begin + i]);
    } else {
      for (std::size_t i = 0; i < length; ++i) out[i] = single[begin + i];
    }
  });
}

Parts::Parts(std::size_t size, double nanoseconds_each, Workers& workers)
    : size_(size),
      nanoseconds_(nanoseconds_each * static_cast<double>(size)),
      workers_(workers),
      count_(std::max(parts_for(workers.width(size, nanoseconds_)), size / kLongestPart)) {}

Range finite_range(const Series& series, Workers& workers, double floor) {
  const Parts parts(series.size, kNanosecondsToRead, workers);
  std::vector<Range> ranges(parts.threads());
  parts.run([&](const Part& part) {
    // Going backwards leaves the start of the series in cache for the pass that follows.
    Range range = ranges[part.worker];
    series.read(series.size - part.end, series.size - part.begin,
                [&](const double* values, std::size_t size, std::size_t /*at*/) {
                  range = join(range, tuned([=] { return chunk_range(values, size, floor); }));
                });
    ranges[part.worker] = range;
  });
  return std::accumulate(ranges.begin(), ranges.end(), Range(), join);
}

bool only_rises(const Series& series, const Series& starts) {
  constexpr std::size_t kTellingRises = 20;   // Independent values never rise so often in a row.
  constexpr std::size_t kRisesPerFall = 100;  // A clock may restart, but no intervals rise so.
  constexpr std::size_t kEarlyFalls = 2;      // Restarts that may come before enough rises.
  constexpr std::size_t kMostCodes = 12;      // So few distinct values may be steps of a design.
  std::size_t rises = 0;
  std::size_t falls = 0;
  std::set<double> seen;
  std::size_t at = 0;
  for (std::size_t next = 1; next <= starts.size; ++next) {
    const auto end = next < starts.size ? static_cast<std::size_t>(starts[next]) - 1 : series.size;
    const std::size_t begin = at;
    for (double latest = kNaN; at < end; ++at) {
      const double value = series[at];
      if (!std::isfinite(value)) continue;
      if (value < latest) {
        // Times start again with each session, but only a cycle then repeats its values.
        const bool repeats =
            at + 1 < end && value == series[begin] && series[at + 1] == series[begin + 1];
        if (repeats || ++falls > kEarlyFalls + rises / kRisesPerFall) return false;
      }
      rises += value > latest ? 1 : 0;
      if (value > latest && seen.size() <= kMostCodes) seen.insert(value);
      latest = value;
    }
  }
  return rises >= std::max(kTellingRises, kRisesPerFall * falls) && seen.size() > kMostCodes;
}

std::vector<double> few_values(const Series& series, std::size_t most, Workers& workers) {
  constexpr std::size_t kMostCompared = 16;  // With more, searching beats comparing with each.
  std::vector<double> found;
  const auto all_known = [&](const double* values, std::size_t size) {
    std::size_t known = 0;
    for (const double old : found) {
      known += tuned([=, slack = series.clock.slack(old)] {
        std::size_t same = 0;
        for (std::size_t i = 0; i < size; ++i) same += std::abs(values[i] - old) <= slack ? 1 : 0;
        return same;
      });
    }
    return known == size;
  };
  for (std::size_t at = 0; at < series.size && found.size() <= most; at += kChunk) {
    if ((at + kChunk) % kRowsPerCheck == 0) workers.checkpoint();
    series.read(at, std::min(at + kChunk, series.size), [&](const double* values, auto size, auto) {
      if (found.size() <= kMostCompared && all_known(values, size)) return;
      for (std::size_t i = 0; i < size && found.size() <= most; ++i) {
        if (!std::isfinite(values[i])) continue;
        const double slack = series.clock.slack(values[i]);
        const auto next = std::lower_bound(found.begin(), found.end(), values[i] - slack);
        if (next == found.end() || *next - values[i] > slack) found.insert(next, values[i]);
      }
    });
  }
  if (found.size() > most) found.clear();
  return found;
}

}  // namespace storedinfo
