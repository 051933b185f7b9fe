#include "tables/margins.h"

namespace storedinfo {
namespace {

// The share of each stratum's exclusions that counts. The pooled table's own correction covers the
// rest, so one stratum is left as it is.
arma::rowvec shares_apart(const arma::mat& columns) {
  return 1 - arma::sum(columns, 0) / arma::accu(columns);
}

}  // namespace

void Margins::exclude_own_values(const arma::umat& classes, const std::vector<arma::mat>& reused) {
  // A row whose past holds one class twice has one cell for both.
  arma::umat cell_of(arma::size(classes));
  for (Count row = 0; row < classes.n_rows; ++row) {
    for (arma::uword past = 0; past < classes.n_cols; ++past) {
      arma::uword first = 0;
      while (classes.at(row, first) != classes.at(row, past)) ++first;
      if (first == past) own_cells.push_back({row, classes.at(row, past)});
      cell_of.at(row, past) =
          first == past ? static_cast<arma::uword>(own_cells.size() - 1) : cell_of.at(row, first);
    }
  }
  excluded.zeros(own_cells.size(), rows.n_cols);
  const arma::rowvec apart = shares_apart(columns);
  std::vector<double> shares(columns.n_rows);
  for (arma::uword stratum = 0; stratum < rows.n_cols; ++stratum) {
    for (arma::uword past = 0; past < classes.n_cols; ++past) {
      std::fill(shares.begin(), shares.end(), 0);
      for (Count row = 0; row < classes.n_rows; ++row) {
        shares[classes.at(row, past)] += rows.at(row, stratum);
      }
      for (Count own = 0; own < columns.n_rows; ++own) {
        const double pairings = shares[own] * columns.at(own, stratum);
        shares[own] = apart[stratum] * reused[past].at(own, stratum) / std::max(pairings, 1.0);
      }
      for (Count row = 0; row < classes.n_rows; ++row) {
        double& share = excluded.at(cell_of.at(row, past), stratum);
        share += (1 - share) * shares[classes.at(row, past)];
      }
    }
  }
}

void Margins::exclude_pairings(const arma::mat& counts) {
  const arma::rowvec apart = shares_apart(columns);
  const arma::uvec used = arma::find(arma::sum(counts, 1));
  excluded = counts.rows(used);
  for (arma::uword k = 0; k < used.n_elem; ++k) {
    const Cell cell = own_cells.emplace_back(Cell{used[k] % rows.n_rows, used[k] / rows.n_rows});
    for (arma::uword i = 0; i < rows.n_cols; ++i) {
      excluded.at(k, i) *=
          apart[i] / std::max(rows.at(cell.row, i) * columns.at(cell.column, i), 1.0);
    }
  }
}

}  // namespace storedinfo
