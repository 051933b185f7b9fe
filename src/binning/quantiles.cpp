#include "binning/quantiles.h"

#include "binning/ranks.h"

namespace storedinfo {
namespace {

template <typename Ranks>
std::vector<double> quantile_edges(Ranks& series, std::size_t bins) {
  const std::size_t finite = series.finite();
  if (finite == 0 || bins == 1) return {-kInfinity, kInfinity};

  std::array<std::size_t, kMostBins> ranks;
  for (std::size_t i = 1; i < bins; ++i) ranks[i - 1] = ((finite - 1) * i + bins - 1) / bins;
  std::array<Tie, 2 * kMostBins> ties;
  series.select(ranks.data(), bins - 1, ties.data());
  Tie* end = &ties[bins - 1];

  // Where two edges meet on one tie, the second moves to the next value.
  std::size_t moved = 0;
  std::size_t previous = 0;
  for (const Tie* tie = ties.data(); tie != end; previous = tie++->first) {
    const auto starts_next = [&](const Tie& other) { return other.first == tie->end; };
    if (tie->first == previous && tie->end < finite &&
        std::none_of(ties.data(), end, starts_next)) {
      ranks[moved++] = tie->end;
    }
  }
  if (moved > 0) {
    series.select(ranks.data(), moved, end);
    end += moved;
    std::sort(ties.data(), end, [](Tie a, Tie b) { return a.value < b.value; });
  }

  std::vector<double> edges;
  edges.reserve(bins + 1);
  edges.push_back(-kInfinity);
  previous = 0;
  for (const Tie* tie = ties.data(); tie != end; previous = tie++->first) {
    if (tie->first > previous) edges.push_back(tie->value);
  }
  edges.push_back(kInfinity);
  return edges;
}

}  // namespace

Fit fit_quantiles(const Series& series, std::size_t bins, std::uint8_t* room, Workers& workers) {
  if (series.size <= ShortRanks::kLongest) {
    ShortRanks ranks(series);
    return {quantile_edges(ranks, bins)};
  }
  LongRanks ranks(series, bins, room, workers);
  std::vector<double> edges = quantile_edges(ranks, bins);
  return {std::move(edges), std::move(ranks.classes())};
}

}  // namespace storedinfo
