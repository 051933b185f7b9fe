#pragma once

#include "binning/binner.h"
#include "support/count_logs.h"

namespace storedinfo {

// With fewer pairs than the smallest table has cells, there is no estimate.
constexpr std::size_t kFewestPairs = 4;

// The standard error comes from this many consecutive blocks of the series.
constexpr std::size_t kBlocks = 16;

// All that the estimators need of a table of pairs, be it dense or sparse.
struct Tally {
  // `cell_sums` adds up `CountLogTable::weighted()` over the cells.
  Tally(std::vector<Count> by_row, std::vector<Count> by_column, const CountSums& cell_sums);

  // The degrees of freedom of the table; NaN if either value never varies.
  double free_cells() const;

  // Eq. 8 in bits; NaN if there is no pair.
  double plugin() const;

  std::vector<Count> row_totals;
  std::vector<Count> column_totals;
  Count pairs;
  CountSums cells;
  CountSums rows;
  CountSums columns;
  CountSums whole;
};

// All in bits, and NaN where there are too few pairs.
struct Estimate {
  double pairs = 0;
  double plugin = kNaN;
  double entropy = kNaN;            // Of the later value, by the plug-in formula.
  double corrected_entropy = kNaN;  // The same by the jackknife.
  double bits = kNaN;               // The jackknife less its mean under independence.
  double jackknife = kNaN;
  double se = kNaN;
};

// Everything but the standard error.
Estimate estimate_information(const Tally& tally);

// How much one pair moves the estimate, times the number of pairs, in nats, less the mean of that
// over the pairs. It is the sum of a part for the pair's cell, its row and its column.
class Influence {
 public:
  explicit Influence(const Tally& tally)
      : tally_(tally),
        mean_((tally.cells.influence - tally.rows.influence - tally.columns.influence) /
              tally.pairs) {}

  double cell(Count count) const { return logs_[count].influence; }
  double row(std::size_t i) const { return -cell(tally_.row_totals[i]); }
  double column(std::size_t j) const { return -cell(tally_.column_totals[j]) - mean_; }

 private:
  const CountLogTable& logs_ = CountLogTable::get();
  const Tally& tally_;
  double mean_;
};

// kBlocks + 1 positions that cut a series into blocks with about equal shares of usable values.
Positions cut_blocks(const Binned& binned);

// Adds up influences. Single precision is ample for a standard error, and twice as quick.
template <typename Term>
double sum_terms(std::size_t size, Term term) {
  constexpr std::size_t kLanes = 16;
  std::array<float, kLanes> lanes{};
  std::size_t i = 0;
  for (; i + kLanes <= size; i += kLanes) {
#pragma GCC unroll 1
    for (std::size_t lane = 0; lane < kLanes; ++lane) lanes[lane] += term(i + lane);
  }
  for (std::size_t lane = 0; i + lane < size; ++lane) lanes[lane] += term(i + lane);
  for (std::size_t half = kLanes / 2; half > 0; half /= 2) {
    for (std::size_t lane = 0; lane < half; ++lane) lanes[lane] += lanes[lane + half];
  }
  return lanes[0];
}

// What a standard error is made from.
struct Scatter {
  std::array<double, kBlocks> block_sums{};  // Of the influences of each block's pairs.
  double free_cells = 0;                     // Occupied cells, less what the margins fix.
};

double standard_error(const Scatter& scatter, double pairs);

// Those of the standard error's batches of two blocks.
constexpr double kDegreesOfFreedom = kBlocks / 2.0 - 1;

// The interval, given Student's quantile at kDegreesOfFreedom.
Range interval(const Estimate& estimate, double quantile);

}  // namespace storedinfo
