// Iterative proportional fitting of the counts of stratum s, source i and target j:
//
//   by chance    u(s, i) v(s, j) w(s, i, j)
//   with a map   u(s, i) v(s, j) w(s, i, j) map(i, j)
//
// The weight w is 1, less the share of pairings that the margins exclude.
#pragma once

#include "tables/margins.h"

namespace storedinfo {

// NOLINTNEXTLINE(bugprone-exception-escape): Armadillo may allocate when it moves a matrix.
struct StrataFit {
  arma::mat chance;  // The pooled table that the first model expects.

  // The logarithms of the second model's factors over the first's. For one pair they add up to its
  // local information, in nats.
  arma::mat map;
  arma::mat rows;
  arma::mat columns;

  double gain = 0;  // In log likelihood, which is their sum over all the pairs.
};

// A surrogate test is exact with any statistic, so one round of each fit may serve it.
enum class Rounds : std::uint8_t { kToConvergence, kOne };

// `pairs` is the pooled table.
StrataFit fit_strata(const arma::mat& pairs, const Margins& margins, Rounds rounds,
                     Workers& workers);

}  // namespace storedinfo
