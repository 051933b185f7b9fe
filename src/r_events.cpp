// In each export, `log` is a list that holds the `time` of each event, as doubles or integer64, and
// the places where `sessions` start.

#include <Rcpp/Lightest>
#include <vector>

#include "events/intervals.h"
#include "events/responses.h"
#include "r_columns.h"
#include "r_fields.h"
#include "r_workers.h"
#include "support/skipped.h"

namespace storedinfo {
namespace {

using Rcpp::Named;

std::vector<std::size_t> counted_from_zero(SEXP positions) {
  const Rcpp::IntegerVector from_one(positions);
  std::vector<std::size_t> from_zero(from_one.begin(), from_one.end());
  for (std::size_t& position : from_zero) --position;
  return from_zero;
}

EventTimes times_from(SEXP log) {
  SEXP time = field(log, "time");
  return {REAL_RO(time), static_cast<bool>(Rf_inherits(time, "integer64")),
          static_cast<std::size_t>(Rf_xlength(time)), counted_from_zero(field(log, "sessions"))};
}

Rcpp::List faults_for_r(const TimeFaults& faults) {
  const Rcpp::RObject infinite(counted_from_one(faults.infinite));
  const Rcpp::RObject backwards(counted_from_one(faults.backwards));
  return Rcpp::List::create(Named("infinite") = infinite, Named("backwards") = backwards);
}

std::vector<EventKind> kinds_from(SEXP log, SEXP rules) {
  std::vector<EventKind> kinds(static_cast<std::size_t>(Rf_xlength(field(log, "labels"))));
  for (const auto kind : counted_from_zero(field(rules, "response"))) kinds[kind].response = true;
  for (const auto kind : counted_from_zero(field(rules, "interruption"))) {
    kinds[kind].interrupts = true;
  }
  std::size_t place = 0;
  for (const auto kind : counted_from_zero(field(rules, "context"))) kinds[kind].context = place++;
  return kinds;
}

}  // namespace
}  // namespace storedinfo

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_time_faults(SEXP log, SEXP runtime) {
  using namespace storedinfo;
  Workers workers = workers_from(runtime);
  return faults_for_r(find_time_faults(times_from(log), workers));
}

// `rules` holds `debounce`, and `interruption` as a logical vector or NULL.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_intervals(SEXP log, SEXP rules, SEXP runtime) {
  using namespace storedinfo;
  const EventTimes events = times_from(log);
  SEXP interruptions = field(rules, "interruption");
  Rcpp::NumericVector intervals(Rcpp::no_init(static_cast<R_xlen_t>(events.size)));
  Workers workers = workers_from(runtime);
  const TimeFaults faults =
      measure_intervals(events,
                        {interruptions == R_NilValue ? nullptr : LOGICAL_RO(interruptions),
                         number_field(rules, "debounce"), NA_REAL, skipped_value()},
                        intervals.begin(), workers);
  return Rcpp::List::create(Named("intervals") = intervals, Named("faults") = faults_for_r(faults));
}

// `log` comes from `read_event_log()`, and `rules` from `response_kinds()`, with `debounce` added.
// The columns are as long as the log, so they are written in place and not built from rows.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_response_table(SEXP log, SEXP rules, SEXP runtime) {
  using namespace storedinfo;
  const ResponseLog responses{times_from(log), INTEGER_RO(field(log, "kind")),
                              kinds_from(log, rules), number_field(rules, "debounce")};
  Workers workers = workers_from(runtime);
  const auto size = static_cast<R_xlen_t>(count_responses(responses, workers));
  Rcpp::IntegerVector row(Rcpp::no_init(size));
  Rcpp::IntegerVector number(Rcpp::no_init(size));
  Rcpp::NumericVector time(Rcpp::no_init(size));
  Rcpp::NumericVector interval(Rcpp::no_init(size));
  ResponseColumns columns{row.begin(), number.begin(), time.begin(), interval.begin(),
                          {},          NA_REAL,        NA_INTEGER};
  Rcpp::List contexts(Rf_xlength(field(rules, "context")));
  for (auto&& context : contexts) {
    Rcpp::NumericVector since(Rcpp::no_init(size));
    Rcpp::IntegerVector after(Rcpp::no_init(size));
    context = Rcpp::List::create(Named("since") = since, Named("after") = after);
    columns.contexts.push_back({since.begin(), after.begin()});
  }
  tabulate_responses(responses, columns, workers);
  return Rcpp::List::create(Named("row") = row, Named("response_number") = number,
                            Named("time_in_session") = time, Named("interval") = interval,
                            Named("contexts") = contexts);
}

// [[Rcpp::export(rng = false)]]
double cpp_skipped_value() { return storedinfo::skipped_value(); }
