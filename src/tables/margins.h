// What each stratum keeps for itself: how often each state of the source and of the target occurs.
#pragma once

#include "support/matrix.h"
#include "tables/table.h"

namespace storedinfo {

// Each matrix has a column for each stratum, which may be empty.
// NOLINTNEXTLINE(bugprone-exception-escape): Armadillo may allocate when it moves a matrix.
struct Margins {
  struct Cell {
    Count row;
    Count column;
  };

  arma::mat rows;
  arma::mat columns;

  // In a series against its own past, chance must not pair a value with itself. These are the cells
  // in which it could, and for each the share of its pairings that is ruled out.
  std::vector<Cell> own_cells{};
  arma::mat excluded{};

  // `classes` has a row for each of the table's, and a column for each past value in the source.
  // For each of those, `reused` counts the targets that also serve as that value in their stratum.
  void exclude_own_values(const arma::umat& classes, const std::vector<arma::mat>& reused);

  // The same for any pairings, which `counts` gives for each cell of the table and each stratum.
  void exclude_pairings(const arma::mat& counts);
};

}  // namespace storedinfo
