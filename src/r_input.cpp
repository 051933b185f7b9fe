// What R needs to know of the series before it settles their bins.
#include "r_input.h"

using namespace storedinfo;  // Rcpp exports must be global.

// Whether any group has `enough` events: rows in which a source and its target lie from `low` to
// `high`, and no condition is missing. `from` and `to` number the series of each pair from 1.
// [[Rcpp::export(rng = false)]]
bool cpp_has_events(SEXP input, SEXP from, SEXP to, double low, double high, double enough) {
  const Positions sources = positions_from(from);
  const Positions targets = positions_from(to);
  const Groups groups(input, {Within::Kind::kRecord});
  for (std::size_t index = 0; index < groups.count(); ++index) {
    const Group group = groups[index];
    for (std::size_t pair = 0; pair < sources.size(); ++pair) {
      double events = 0;
      for (std::size_t at = 0; at < group.layout.size; ++at) {
        const auto known = [at](const Series& series) { return std::isfinite(series[at]); };
        const auto in_range = [&](const Series& series) {
          return known(series) && (series.symbols > 0 || (series[at] >= low && series[at] <= high));
        };
        const bool whole = in_range(group.series[sources[pair] - 1]) &&
                           in_range(group.series[targets[pair] - 1]) &&
                           std::all_of(group.given.begin(), group.given.end(), known);
        if (whole && ++events >= enough) return true;
      }
    }
  }
  return false;
}

// [[Rcpp::export(rng = false)]]
double cpp_lowest_finite(SEXP column, SEXP runtime) {
  Workers workers = workers_from(runtime);
  return finite_range(series_from(column), workers).low;
}

// `breaks` holds the first row of each stretch, from 1.
// [[Rcpp::export(rng = false)]]
bool cpp_only_rises(SEXP column, SEXP breaks) {
  const Series series = series_from(column);
  return series.symbols == 0 && only_rises(series, numbers_from(breaks));
}
