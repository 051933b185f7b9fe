// Least squares on a matrix of sums of products. LAPACK is R's, and may not be called from threads.
#pragma once

#include "support/matrix.h"

namespace storedinfo {

// A variable with less than this share of its variance left has only rounding error left.
constexpr double kExplained = 1e-10;

// Takes each level's means out of an upper triangle of `products`, and fills in the lower. Each
// column of `sums` holds a level's sums and then its count. The sums become means.
inline void centre(arma::mat& products, arma::mat& sums) {
  for (arma::uword level = 0; level < sums.n_cols; ++level) {
    double* means = sums.colptr(level);
    const double count = means[products.n_cols];
    for (arma::uword k = 0; k < products.n_cols && count > 0; ++k) {
      means[k] /= count;
      for (arma::uword i = 0; i <= k; ++i) products.at(i, k) -= count * means[i] * means[k];
    }
  }
  products = arma::symmatu(products);
}

// Gauss and Jordan's elimination of one predictor, which had `squares` at first. Its row then holds
// the other variables' slopes on it, which are 0 if nothing was left of it.
inline void sweep(arma::mat& products, arma::uword predictor, double squares) {
  const double pivot = products.at(predictor, predictor);
  const bool useful = pivot > kExplained * squares;
  for (arma::uword column = 0; column < products.n_cols; ++column) {
    if (column == predictor) continue;
    const double slope = useful ? products.at(predictor, column) / pivot : 0;
    for (arma::uword row = 0; row < products.n_rows; ++row) {
      products.at(row, column) -= slope * products.at(row, predictor);
    }
    products.at(predictor, column) = slope;
  }
}

}  // namespace storedinfo
