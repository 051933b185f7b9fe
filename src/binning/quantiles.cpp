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

template <typename Ranks>
std::vector<double> mid_rank_thresholds(Ranks&& series, std::size_t classes, const Clock& clock) {
  const std::size_t finite = series.finite();
  if (finite < classes) classes = finite;
  if (classes < 2) return {};
  std::array<std::size_t, kMostBins> ranks;
  for (std::size_t i = 1; i < classes; ++i) {
    ranks[i - 1] = (2 * finite * i + classes - 1) / (2 * classes);
  }
  std::array<Tie, kMostBins> ties;
  series.select(ranks.data(), classes - 1, ties.data());
  std::vector<double> thresholds;
  thresholds.reserve(classes + 1);
  for (std::size_t i = 1, below = 0; i < classes; ++i) {
    const Tie& tie = ties[i - 1];
    const bool goes_up = (tie.first + tie.end) * classes >= 2 * finite * i;
    const std::size_t cut = goes_up ? tie.first : tie.end;
    if (cut <= below || cut == finite) continue;
    const Range tied = tied_with(tie.value, clock);
    thresholds.push_back(goes_up ? tied.low : tied.high);
    below = cut;
  }
  return thresholds;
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

std::vector<double> class_thresholds(const Series& series, std::size_t classes, Workers& workers) {
  if (series.size <= ShortRanks::kLongest) {
    return mid_rank_thresholds(ShortRanks(series), classes, series.clock);
  }
  return mid_rank_thresholds(LongRanks(series, classes, nullptr, workers), classes, series.clock);
}

}  // namespace storedinfo
