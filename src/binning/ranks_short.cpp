#include <utility>

#include "binning/ranks.h"

namespace storedinfo {
namespace {

// The range affects only the speed.
Grid lay_grid(const Series& series) {
  Range range;
  for (std::size_t i = 0; i < series.size; i += series.size / 16 + 1) {
    const double value = series[i];
    if (std::isfinite(value)) range = {std::min(range.low, value), std::max(range.high, value)};
  }
  const std::size_t cells = std::min(32 + series.size * 5 / 4, ShortRanks::kMostCells);
  return {range.low <= range.high ? range : Range{0, 1}, cells};
}

// One multiplication gives the running sums of four counts. It may pass the end by three.
void replace_by_sums_before(std::uint16_t* counts, std::size_t size) {
  constexpr std::uint64_t kEveryCount = 0x0001000100010001;
  std::uint64_t before = 0;
  for (std::size_t i = 0; i < size; i += 4) {
    std::uint64_t four = 0;
    std::memcpy(&four, counts + i, sizeof four);
    const std::uint64_t through = four * kEveryCount;
    four = through - four + before * kEveryCount;
    std::memcpy(counts + i, &four, sizeof four);
    before += through >> 48U;
  }
}

// Five exchanges sort four values, with no branch to mispredict.
double nth_of_four(const double* values, std::size_t rank) {
  std::array<double, 4> four{values[0], values[1], values[2], values[3]};
  const auto order = [&four](std::size_t low, std::size_t high) {
    four[high] = std::max(std::exchange(four[low], std::min(four[low], four[high])), four[high]);
  };
  order(0, 1);
  order(2, 3);
  order(0, 2);
  order(1, 3);
  order(1, 2);
  return four[rank];
}

// A crowded cell most often holds copies of one value.
[[gnu::noinline]] double nth(double* values, std::size_t size, std::size_t rank,
                             const Clock& clock) {
  const double slack = clock.slack(*values) / 4;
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
  std::fill_n(ends_.begin(), grid_.cells() + 5, 0);
  series.read(0, series.size, [&](const double* values, std::size_t size, std::size_t at) {
    grid_.find(values, size, &cells[at]);
  });
#pragma GCC unroll 4
  for (std::size_t i = 0; i < series.size; ++i) ++next[cells[i]];
  replace_by_sums_before(next, grid_.cells() + 1);
  series.read(0, series.size, [&](const double* values, std::size_t size, std::size_t at) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < size; ++i) values_[next[cells[at + i]]++] = values[i];
  });
  std::fill_n(&values_[finite()], kFew, kInfinity);
}

void ShortRanks::select(const std::size_t* ranks, std::size_t count, Tie* ties) {
  const auto find = [&](std::size_t i) {
    const GridCell cell = grid_.cell(values_[ranks[i]]);
    const std::size_t first = ends_[cell];
    const std::size_t size = ends_[cell + 1] - first;
    double* own = &values_[first];
    // The values after a cell's own are all larger, so they can fill up its four.
    const auto tie = [&](double value, std::size_t among) {
      const Range tied = tied_with(value, clock_);
      return Tie{value, first + count_below(own, among, tied.low),
                 first + count_below(own, among, tied.high)};
    };
    ties[i] = size <= kFew ? tie(nth_of_four(own, ranks[i] - first), kFew)
                           : tie(nth(own, size, ranks[i] - first, clock_), size);
  };
  tuned([&] {
    for (std::size_t i = 0; i < count; ++i) find(i);
  });
}

}  // namespace storedinfo
