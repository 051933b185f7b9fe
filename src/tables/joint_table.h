// The counts of any question, as one table of source against target for each known state.
#pragma once

#include <optional>

#include "support/matrix.h"
#include "tables/joint.h"

namespace storedinfo {

// One occupied cell.
struct Entry {
  Count cell;  // Its number, by which events find it.
  Count count;
  Count row;  // The source's state. Rows are numbered afresh in each slice.
  Count column;
};

class JointTable {
 public:
  // Counts the events that start from `blocks.front()` to `blocks.back()`.
  JointTable(const Question& question, Positions blocks, Workers& workers);

  // The occupied cells, one known state after another, and where each state's slice ends.
  const std::vector<Entry>& entries() const { return entries_; }
  const Positions& slice_ends() const { return slice_ends_; }

  std::size_t cells() const { return cells_; }  // Every cell's number is below this.
  std::size_t columns() const { return columns_; }

  // For each block, the sum over its events of a value for each cell.
  std::vector<double> sum_blocks(const std::vector<float>& by_cell, Workers& workers) const;

  // Writes its cell's value at the row of each event's target. `out` is the group's first row.
  void spread(const std::vector<double>& by_cell, double* out, Workers& workers) const;

 private:
  void count_dense(const Question& question, Workers& workers);
  void count_sparse(const Question& question, Workers& workers);

  // Calls `visit(cells, size, position)` on chunks of positions. Those that start no event have a
  // cell with no entry.
  template <typename Visit>
  void visit_cells(std::size_t begin, std::size_t end, Workers& workers, Visit visit) const;

  Terms terms_;
  std::size_t span_;
  std::size_t columns_;
  Positions blocks_;
  std::size_t cells_ = 0;
  std::vector<Entry> entries_;
  Positions slice_ends_;
  arma::Mat<Count> by_block_;  // A dense table's counts, with a column for each block or for all.
  std::optional<States> states_;  // A sparse table's cell for each event.
};

}  // namespace storedinfo
