// Groups of trials. Tables arrive checked and sorted; group g owns the rows from start[g].
#include <string>
#include <vector>

#include "r_sets.h"
#include "r_workers.h"
#include "sets/assumptions.h"
#include "sets/group_estimate.h"

using namespace storedinfo;

namespace {

Trials trials_in(const Rcpp::List& table) {
  return {doubles_in(table, "pool"), doubles_in(table, "shown"), doubles_in(table, "reported"),
          doubles_in(table, "correct")};
}

const int* integers_in(const Rcpp::List& table, const char* name) {
  return INTEGER(static_cast<SEXP>(table[name]));
}

ItemLists lists_in(const Rcpp::List& items, const char* name) {
  const Rcpp::List lists = items[name];
  return {integers_in(lists, "items"), integers_in(lists, "start")};
}

// Calls `work(group, rows, workers)` for each group that has trials.
template <typename Work>
void each_group(const Rcpp::IntegerVector& start, double nanoseconds_a_trial, SEXP runtime,
                Work work) {
  const int* first = start.begin();
  const auto groups = static_cast<std::size_t>(start.size() - 1);
  Workers workers = workers_from(runtime);
  workers.run(groups, nanoseconds_a_trial * first[groups], [&](std::size_t group, std::size_t) {
    const Rows rows{static_cast<std::size_t>(first[group]),
                    static_cast<std::size_t>(first[group + 1])};
    if (rows.size() > 0) work(group, rows, workers);
  });
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_series_information(const Rcpp::List& table, const Rcpp::IntegerVector& start,
                                  const Rcpp::NumericVector& quantiles, int stage, bool graded,
                                  double level, SEXP runtime) {
  const Trials trials = trials_in(table);
  const SeriesOptions options{stage, correction_from(graded), (1 - level) / 2,
                              stage == 1 ? integers_in(table, "sent") : nullptr,
                              stage == 1 ? integers_in(table, "received") : nullptr};
  const double* quantile = quantiles.begin();
  const auto groups = static_cast<std::size_t>(quantiles.size());
  Rcpp::List result;
  double* bits = add_column(result, "bits", groups);
  double* se = add_column(result, "se", groups);
  double* lower = add_column(result, "lower", groups);
  double* upper = add_column(result, "upper", groups);
  double* uncorrected = add_column(result, "uncorrected", groups);
  double* classes = add_column(result, "classes", groups);
  each_group(start, 500, runtime, [&](std::size_t group, Rows rows, Workers& workers) {
    const SeriesEstimate found = estimate_series(trials, rows, options, quantile[group], workers);
    bits[group] = found.nats * kBitsPerNat;
    se[group] = missing_if_nan(found.standard_error * kBitsPerNat);
    lower[group] = found.interval.lower * kBitsPerNat;
    upper[group] = found.interval.upper * kBitsPerNat;
    uncorrected[group] = found.uncorrected * kBitsPerNat;
    classes[group] = found.classes;
  });
  return result;
}

// `items` is read only for assumption 5.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_check_assumption(const Rcpp::List& table, const Rcpp::IntegerVector& start,
                                int assumption, const Rcpp::List& items, SEXP runtime) {
  const Trials trials = trials_in(table);
  const double* time = doubles_in(table, "time");
  TrialItems lists{};
  if (assumption == 5) {
    lists = {lists_in(items, "studied"), lists_in(items, "recalled"), lists_in(items, "foils")};
  }
  const auto groups = static_cast<std::size_t>(start.size() - 1);
  Rcpp::List result;
  double* statistic = add_column(result, "statistic", groups);
  double* p_value = add_column(result, "p_value", groups);
  const double cost = assumption == 4 ? 300 : 2e4;
  each_group(start, cost, runtime, [&](std::size_t group, Rows rows, Workers& workers) {
    const TestResult found = assumption == 4   ? test_trend(trials, rows, time, workers)
                             : assumption == 5 ? test_symbols(trials, rows, lists, workers)
                                               : test_fit(trials, rows, workers);
    statistic[group] = missing_if_nan(found.statistic);
    p_value[group] = missing_if_nan(found.p_value);
  });
  return result;
}

// Each trial's items joined by commas. Commas within an item are escaped, as in a web address.
// [[Rcpp::export(rng = false)]]
Rcpp::CharacterVector cpp_join_items(const Rcpp::CharacterVector& items,
                                     const Rcpp::IntegerVector& trial, int trials) {
  std::vector<std::string> lists(static_cast<std::size_t>(trials));
  for (R_xlen_t index = 0; index < items.size(); ++index) {
    std::string& list = lists[static_cast<std::size_t>(trial[index] - 1)];
    if (!list.empty()) list += ", ";
    for (const char* byte = CHAR(STRING_ELT(items, index)); *byte != '\0'; ++byte) {
      if (*byte == ',' || *byte == '%') {
        list += *byte == ',' ? "%2C" : "%25";
      } else {
        list += *byte;
      }
    }
  }
  Rcpp::CharacterVector joined(trials);
  for (int index = 0; index < trials; ++index) {
    SET_STRING_ELT(joined, index,
                   Rf_mkCharCE(lists[static_cast<std::size_t>(index)].c_str(), CE_UTF8));
  }
  return joined;
}
