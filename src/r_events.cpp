#include <Rcpp/Lightest>
#include <algorithm>
#include <climits>
#include <cmath>
#include <cstring>
#include <functional>
#include <string_view>
#include <vector>

#include "events/intervals.h"
#include "r_columns.h"
#include "r_workers.h"

namespace {

using Rows = std::vector<std::size_t>;

bool is_integer64(SEXP vector) { return static_cast<bool>(Rf_inherits(vector, "integer64")); }

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_intervals(SEXP times, const Rcpp::NumericVector& starts, SEXP interruptions,
                         double debounce, SEXP runtime) {
  storedinfo::EventTimes events{REAL_RO(times),
                                is_integer64(times),
                                static_cast<std::size_t>(Rf_xlength(times)),
                                Rows(starts.begin(), starts.end()),
                                interruptions == R_NilValue ? nullptr : LOGICAL_RO(interruptions),
                                debounce};
  for (std::size_t& start : events.session_starts) --start;
  Rcpp::NumericVector intervals(Rcpp::no_init(Rf_xlength(times)));
  storedinfo::Workers workers = storedinfo::workers_from(runtime);
  const storedinfo::TimeFaults faults =
      storedinfo::measure_intervals(events, NA_REAL, intervals.begin(), workers);
  return Rcpp::List::create(Rcpp::Named("intervals") = intervals,
                            Rcpp::Named("infinite") = storedinfo::counted_from_one(faults.infinite),
                            Rcpp::Named("backwards") = storedinfo::counted_from_one(faults.backwards));
}
