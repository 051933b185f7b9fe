#include "binning/persistence.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "binning/codes.h"
#include "support/tuned.h"

namespace storedinfo {
namespace {

constexpr std::size_t kMostValues = 2048;
constexpr std::size_t kLongestRun = 512;
constexpr std::size_t kFurthest = 64;

struct Run {
  const Code* values;
  std::size_t size;
  double chance;  // That two of its values, wherever they stand, share a bin.
};

std::vector<Run> sample_runs(const Codes& codes, const Positions& ends) {
  const std::size_t all = std::min(codes.size(), kLongestRun * ends.size());
  std::vector<Run> runs;
  Positions counts(codes.side());
  for (std::size_t i = 0; i < ends.size(); i += all / kMostValues + 1) {
    const Code* values = codes.values + begin_of(ends, i);
    const std::size_t size = std::min(ends[i] - begin_of(ends, i), kLongestRun);
    std::fill(counts.begin(), counts.end(), 0);
    for (std::size_t at = 0; at < size; ++at) ++counts[values[at]];
    const auto usable = static_cast<double>(size - counts.back());
    const double squares = std::inner_product(&counts[0], &counts.back(), counts.data(), Count{0});
    if (usable > 1) runs.push_back({values, size, (squares - usable) / (usable * (usable - 1))});
  }
  return runs;
}

// How much more often than by chance values `lag` apart share a bin, as a share of the most.
struct Repeats {
  double share;
  bool clear;
};

Repeats count_repeats(const std::vector<Run>& runs, std::size_t lag, const Codes& codes) {
  double excess = 0;
  double room = 0;
  for (const Run& run : runs) {
    const auto [pairs, matches] =
        tuned([values = run.values, size = run.size, lag, gap = codes.gap()] {
          std::uint16_t whole = 0;  // Narrow counters fill more vector lanes.
          std::uint16_t same = 0;
          for (std::size_t at = lag; at < size; ++at) {
            const Code later = values[at];
            const Code earlier = values[at - lag];
            whole += static_cast<Code>((later != gap) & (earlier != gap));
            same += static_cast<Code>((later != gap) & (earlier == later));
          }
          return std::pair(whole, same);
        });
    excess += matches - run.chance * pairs;
    room += (1 - run.chance) * pairs;
  }
  if (room <= 0) return {0, false};
  return {excess / room, std::abs(excess) > 2 * std::sqrt(room / static_cast<double>(codes.bins))};
}

}  // namespace

Persistence persistence_of(const Codes& codes, const Positions& ends) {
  if (ends.size() < 2) return {};
  const std::vector<Run> runs = sample_runs(codes, ends);
  const std::size_t furthest = std::min(kFurthest, codes.size() / ends.size() / 4);
  Persistence traces;
  std::size_t clear = 0;
  // A series that alternates has a trace near 0 at every other lag, so two must be faint.
  for (int faint = 0; traces.size() < furthest && faint < 2;) {
    // Further out the trace changes slowly, and one lag stands for several.
    const std::size_t lag = traces.size() + 1;
    const Repeats repeats = count_repeats(runs, lag, codes);
    traces.resize(lag + lag / 3, repeats.share * static_cast<double>(codes.bins - 1));
    faint = repeats.clear ? 0 : faint + 1;
    if (repeats.clear) clear = traces.size();
  }
  traces.resize(clear);
  return traces;
}

double persistence_bias(const Persistence& source, const Persistence& target, std::size_t reach) {
  const std::size_t lags = std::min({source.size(), target.size(), reach - 1});
  return std::max(std::inner_product(source.data(), source.data() + lags, target.data(), 0.0), 0.0);
}

}  // namespace storedinfo
