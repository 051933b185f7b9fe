#include <utility>

#include "binning/ranks.h"

namespace storedinfo {
namespace {

// The grid affects only the speed. It has a cell for each value, so that most ranks need no search.
Grid lay_grid(const Series& series) {
  constexpr std::size_t kSampled = 16;     // Their range holds nearly all the edges.
  constexpr std::size_t kSpareCells = 32;  // The range may fill only half of the grid.
  Range range;
  for (std::size_t i = 0; i < series.size; i += series.size / kSampled + 1) {
    const double value = series[i];
    if (std::isfinite(value)) range = {std::min(range.low, value), std::max(range.high, value)};
  }
  const std::size_t cells = std::min(kSpareCells + series.size, ShortRanks::kMostCells);
  return {range.low <= range.high ? range : Range{0, 1}, cells};
}

// A crowded cell most often holds copies of one value.
double nth(double* values, std::size_t size, std::size_t rank, const Clock& clock) {
  const double slack = copy_slack(*values, clock);
  if (count_below(values, size, *values - slack) <= rank &&
      rank < count_below(values, size, *values + slack)) {
    return *values;
  }
  std::nth_element(values, values + rank, values + size);
  return values[rank];
}

}  // namespace

ShortRanks::ShortRanks(const Series& series) : clock_(series.clock), grid_(lay_grid(series)) {
  std::array<GridCell, kLongest> cells;
  std::uint16_t* next = &ends_[1];
  std::fill_n(ends_.begin(), grid_.cells() + 2, 0);
  series.read(0, series.size, [&](const double* values, std::size_t size, std::size_t at) {
    grid_.find(values, size, &cells[at]);
  });
#pragma GCC unroll 4
  for (std::size_t i = 0; i < series.size; ++i) ++next[cells[i]];
  std::uint16_t before = 0;
  for (std::size_t cell = 0; cell <= grid_.cells(); ++cell)
    before += std::exchange(next[cell], before);
  series.read(0, series.size, [&](const double* values, std::size_t size, std::size_t at) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < size; ++i) values_[next[cells[at + i]]++] = values[i];
  });
}

void ShortRanks::select(const std::size_t* ranks, std::size_t count, Tie* ties) {
  tuned([&] {
    for (std::size_t i = 0; i < count; ++i) {
      const GridCell cell = grid_.cell(values_[ranks[i]]);
      const std::size_t first = ends_[cell];
      const std::size_t size = ends_[cell + 1] - first;
      double* own = &values_[first];
      const double value = nth(own, size, ranks[i] - first, clock_);
      const Range tied = tied_with(value, clock_);
      ties[i] = {value, first + count_below(own, size, tied.low),
                 first + count_below(own, size, tied.high)};
    }
  });
}

}  // namespace storedinfo
