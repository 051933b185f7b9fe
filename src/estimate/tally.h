// The information in one table, from its counts.
#pragma once

#include <optional>

#include "support/count_logs.h"
#include "tables/plan.h"
#include "tables/small_pairs.h"

namespace storedinfo {

// The totals of a table's rows, or of its columns.
struct Totals {
  const Count* counts;
  std::size_t size;

  const Count* begin() const { return counts; }
  const Count* end() const { return counts + size; }
};

// All that the estimators need of a table of source against target, be it dense or sparse.
struct Tally {
  // Whether both values vary. If either does not, the table holds exactly no information.
  bool varies() const { return rows.occupied >= 2 && columns.occupied >= 2; }

  // The plain formula (the paper's Eq. 8) in nats, times the number of pairs.
  double plugin() const;

  // How much one pair moves the estimate, in nats times the number of pairs, up to a constant. It
  // is the sum of a part for the pair's cell, one for its row and one for its column.
  static double cell_influence(Count count) { return CountLogTable::get()[count].influence; }
  double row_influence(std::size_t i) const { return -cell_influence(row_totals.counts[i]); }
  double column_influence(std::size_t j) const {
    return cell_influence(pairs) - cell_influence(column_totals.counts[j]);
  }

  Totals row_totals;
  Totals column_totals;
  Count pairs;
  CountSums cells;
  CountSums rows;
  CountSums columns;
  CountSums whole;
};

// `cells` adds up `CountLogTable::weighted()` over the cells.
Tally tally_of(Totals rows, Totals columns, const CountSums& cells);

// Room for the margins of a square table of pairs.
using Margins = std::array<Count, 2 * kMostBins>;

// The pairs of values in a square table, without its last row and column, which hold gaps. The
// tally points into `margins`.
Tally tally_pairs(const Count* table, std::size_t bins, Margins& margins);
Tally tally_pairs(SmallTable table, Margins& margins);

// The information in one table, summed over its slices: one for each known state. Information is in
// nats times the number of pairs, so that tables and slices simply add up.
struct TableScore {
  void add_slice(const Tally& tally);

  // No estimate exceeds the logarithm of the number of states that occur.
  double capped(double information) const { return std::min(information, pairs * ceiling); }

  double mean_influence() const { return influence / pairs; }

  double pairs = 0;
  double plugin = 0;
  double corrected = 0;  // The jackknife less its mean under independence.
  double jackknife = 0;
  double entropy = 0;  // Of the target, by the plain formula and by the jackknife.
  double corrected_entropy = 0;
  double ceiling = 0;  // In nats for one pair.
  double influence = 0;
  double free_cells = 0;  // Occupied cells, less what the margins fix.
  double sources = 0;     // The states of the source that occur.
  bool varies = false;
  // The influences of each block's pairs, less their mean. Only if blocks are planned.
  std::optional<std::array<double, kBlocks>> block_sums;
};

}  // namespace storedinfo
