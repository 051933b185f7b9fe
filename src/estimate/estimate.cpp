#include "estimate/estimate.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "estimate/independence.h"
#include "support/tuned.h"

namespace storedinfo {
namespace {

// Below this many pairs, even the longer batches can be shorter than a series' memory.
constexpr double kShortSeries = 1024;

CountSums sums_over(const std::vector<Count>& totals) {
  const CountLogTable& logs = CountLogTable::get();
  CountSums sums;
  for (const Count total : totals) sums += logs.weighted(total);
  return sums;
}

// The variance of the total of `sums`, from batches of `width` neighbours.
double batch_variance(const std::array<double, kBlocks>& sums, std::size_t width) {
  double squares = 0;
  for (std::size_t first = 0; first < kBlocks; first += width) {
    double batch = 0;
    for (std::size_t i = 0; i < width; ++i) batch += sums[first + i];
    squares += batch * batch;
  }
  return squares * kBlocks / static_cast<double>(kBlocks - width);
}

}  // namespace

Tally::Tally(std::vector<Count> by_row, std::vector<Count> by_column, const CountSums& cell_sums)
    : row_totals(std::move(by_row)),
      column_totals(std::move(by_column)),
      pairs(std::accumulate(column_totals.begin(), column_totals.end(), Count{0})),
      cells(cell_sums),
      rows(sums_over(row_totals)),
      columns(sums_over(column_totals)),
      whole(CountLogTable::get().weighted(pairs)) {}

double Tally::free_cells() const {
  if (rows.occupied < 2 || columns.occupied < 2) return kNaN;
  return cells.occupied - rows.occupied - columns.occupied + 1;
}

double Tally::plugin() const {
  if (pairs == 0) return kNaN;
  // A value that never varies tells nothing: exactly 0, not rounding error.
  if (std::isnan(free_cells())) return 0;
  return std::max(0.0, (cells.log - rows.log) + (whole.log - columns.log)) / (pairs * kLn2);
}

Estimate estimate_information(const Tally& tally) {
  Estimate estimate;
  estimate.pairs = tally.pairs;
  estimate.plugin = tally.plugin();
  if (tally.pairs < kFewestPairs) return estimate;

  const double per_bit = tally.pairs * kLn2;
  estimate.entropy = (tally.whole.log - tally.columns.log) / per_bit;
  estimate.corrected_entropy = (tally.whole.step - tally.columns.step) / per_bit;
  if (std::isnan(tally.free_cells())) {
    estimate.bits = estimate.jackknife = 0;
    return estimate;
  }
  estimate.jackknife = (tally.cells.step - tally.rows.step) / per_bit + estimate.corrected_entropy;
  const double expected =
      expected_under_independence(tally.row_totals, tally.column_totals, tally.pairs);
  estimate.bits = (tally.cells.step - expected) / per_bit;
  return estimate;
}

Positions cut_blocks(const Binned& binned) {
  const Codes& codes = binned.codes;
  const std::size_t usable = codes.size - binned.missing - binned.outside;
  Positions cuts(kBlocks + 1, static_cast<Count>(codes.size));
  for (std::size_t block = 0; block < kBlocks; ++block) cuts[block] = codes.size * block / kBlocks;
  if (codes.size - usable < codes.size / kBlocks / 4) return cuts;

  // Each step passes as many values as the block still lacks, so it never overshoots.
  std::size_t position = 0;
  std::size_t passed = 0;
  for (std::size_t block = 1; block < kBlocks; ++block) {
    for (const std::size_t goal = usable * block / kBlocks; passed < goal;) {
      const std::size_t step = goal - passed;
      passed += tuned([values = codes.values + position, step, gap = codes.gap()] {
        Count found = 0;
        for (std::size_t i = 0; i < step; ++i) found += static_cast<Count>(values[i] != gap);
        return found;
      });
      position += step;
    }
    cuts[block] = static_cast<Count>(position);
  }
  return cuts;
}

double standard_error(const Scatter& scatter, double pairs) {
  if (pairs < kFewestPairs) return kNaN;
  if (std::isnan(scatter.free_cells)) return 0;
  // Short batches miss slow dependence and long ones are noisy, so take the larger variance.
  const double shortest = batch_variance(scatter.block_sums, 1);
  double batches = std::max(shortest, batch_variance(scatter.block_sums, 2));
  if (batches > shortest && pairs < kShortSeries) {
    batches = std::max(batches, batch_variance(scatter.block_sums, 4));
  }
  // Batches count the chi-squared part of the variance twice, and the variance is never below it.
  const double chi_squared = std::max(scatter.free_cells, 1.0) / 2;
  return std::sqrt(std::max(batches - chi_squared, chi_squared)) / (pairs * kLn2);
}

// In a sparse table the two corrections part, and either may be the nearer, so the interval
// reaches around both.
Range interval(const Estimate& estimate, double quantile) {
  const double margin = quantile * estimate.se;
  return {std::max(std::min(estimate.bits, estimate.jackknife) - margin, 0.0),
          std::max(std::max(estimate.bits, estimate.jackknife) + margin, 0.0)};
}

}  // namespace storedinfo
