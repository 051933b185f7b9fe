#include "estimate/neighbours.h"
#include "r_input.h"

using namespace storedinfo;  // Rcpp exports must be global.

// [[Rcpp::export(rng = false)]]
SEXP cpp_stored_information_knn(SEXP input, SEXP lags, int neighbours, SEXP runtime) {
  Workers workers = workers_from(runtime);
  const Positions steps = positions_from(lags);
  const auto analyse = [&](const Group& group) {
    return neighbour_profile(group.series.front().on_own_clock(), group.layout, steps, neighbours,
                             workers);
  };
  const double cost = 500 + 100 * static_cast<double>(steps.size());
  return Columns<NeighbourEstimate>(
             Groups(input, {Within::Kind::kRecord}).map(workers, cost, analyse))
      .number("bits", &NeighbourEstimate::bits)
      .count("pairs", &NeighbourEstimate::pairs)
      .list();
}

// Lets tests reach what no result shows.
// [[Rcpp::export(rng = false)]]
SEXP cpp_uniform_scores(SEXP column) {
  Workers workers(1);
  return Rcpp::wrap(uniform_scores(series_from(column).on_own_clock(), workers).values);
}
