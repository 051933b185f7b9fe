#include "binning/persistence.h"

#include <cmath>
#include <numeric>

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

}  // namespace

Persistence persistence_of(const Codes& codes, const Positions& ends) {
  if (ends.size() < 2) return {};
  const std::vector<Run> runs = sample_runs(codes, ends);
  const std::size_t furthest = std::min(kFurthest, codes.size() / ends.size() / 4);
  Persistence traces;
  // A series that alternates has a trace near 0 at every other lag.
  for (std::size_t lag = 1, faint = 0; lag <= furthest && faint < 2; ++lag) {
    double excess = 0;
    double room = 0;
    tuned([&, gap = codes.gap()] {
      for (const Run& run : runs) {
        std::uint16_t pairs = 0;
        std::uint16_t matches = 0;
        for (std::size_t at = lag; at < run.size; ++at) {
          const Code later = run.values[at];
          const Code earlier = run.values[at - lag];
          const std::uint8_t paired = std::max(later, earlier) < gap ? 1 : 0;
          pairs += paired;
          matches += later == earlier ? paired : 0;
        }
        excess += matches - run.chance * pairs;
        room += (1 - run.chance) * pairs;
      }
    });
    const double share = room > 0 ? excess / room : 0;
    traces.push_back(share * static_cast<double>(codes.bins - 1));
    const double noise = 1 / std::sqrt(room * static_cast<double>(codes.bins));
    faint = std::abs(share) > 2 * noise ? 0 : faint + 1;
    if (faint == 2) traces.resize(traces.size() - 2);
  }
  return traces;
}

double persistence_bias(const Persistence& source, const Persistence& target, std::size_t reach) {
  const std::size_t lags = std::min({source.size(), target.size(), reach - 1});
  return std::max(std::inner_product(source.data(), source.data() + lags, target.data(), 0.0), 0.0);
}

}  // namespace storedinfo
