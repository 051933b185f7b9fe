// The sums over one plain table from which its information follows. All are in nats times the
// number of pairs, so that tables simply add up.
#pragma once

#include "support/count_logs.h"
#include "tables/table.h"

namespace storedinfo {

// With fewer pairs than the smallest table has cells, there is no estimate.
constexpr std::size_t kFewestPairs = 4;

class Tally {
 public:
  explicit Tally(const TableView& table);

  Count pairs() const { return pairs_; }
  Totals row_totals() const { return {totals_.data(), height_}; }
  Totals column_totals() const { return {totals_.data() + height_, totals_.size() - height_}; }
  double rows_used() const { return rows_.occupied; }

  // Whether both values vary. If either does not, the table holds exactly no information.
  bool varies() const { return rows_.occupied >= 2 && columns_.occupied >= 2; }

  // The plain formula (the paper's Eq. 8).
  double plugin() const;

  double jackknife() const;

  // The jackknife less its exact mean under independence.
  double corrected() const;

  // The most that one pair can carry: the logarithm of the number of states that occur.
  double ceiling() const;

  // Of the target, by the plain formula and by the jackknife.
  double entropy() const { return whole_.log - columns_.log; }
  double jackknife_entropy() const { return whole_.step - columns_.step; }

  // The occupied cells, less what the margins fix.
  double free_cells() const { return cells_.occupied - rows_.occupied - columns_.occupied + 1; }

  // The sum over the pairs of how much each moves the jackknife.
  double influence() const {
    return (cells_.influence - rows_.influence) + (whole_.influence - columns_.influence);
  }

 private:
  std::size_t height_;
  Positions totals_;  // Of the rows, and then of the columns.
  Count pairs_ = 0;
  CountSums cells_;
  CountSums rows_;
  CountSums columns_;
  CountSums whole_;
};

}  // namespace storedinfo
