// Groups of trials. Tables arrive checked and sorted; group g owns the rows from start[g].
#include <cstdint>
#include <vector>

#include "r_columns.h"
#include "r_sets.h"
#include "r_workers.h"
#include "sets/assumptions.h"
#include "sets/group_estimate.h"

using namespace storedinfo;

namespace {

Trials trials_in(SEXP table) {
  return {doubles_in(table, "pool"), doubles_in(table, "shown"), doubles_in(table, "reported"),
          doubles_in(table, "correct")};
}

ItemLists lists_in(SEXP items, const char* name) {
  SEXP lists = field(items, name);
  return {integers_in(lists, "items"), integers_in(lists, "start")};
}

// Collects `work(group, rows)` for each group. One that has no trials keeps the default result.
template <typename Result, typename Work>
std::vector<Result> each_group(SEXP groups, double nanoseconds_a_trial, Workers& workers,
                               Work work) {
  const int* start = integers_in(groups, "start");
  std::vector<Result> results(length_in(groups, "start") - 1);
  const double cost = nanoseconds_a_trial * start[results.size()];
  workers.run(results.size(), cost, [&](std::size_t group, std::size_t /*worker*/) {
    const Rows rows{static_cast<std::size_t>(start[group]),
                    static_cast<std::size_t>(start[group + 1])};
    if (rows.size() > 0) results[group] = work(group, rows);
  });
  return results;
}

// `make_classes(rows)` gives the classes of one group.
template <typename MakeClasses>
SEXP estimate_groups(SEXP groups, const GroupOptions& options, Workers& workers,
                     MakeClasses make_classes) {
  const double* quantile = doubles_in(groups, "quantile");
  const auto estimate = [&](std::size_t group, Rows rows) {
    return estimate_group(make_classes(rows), options, quantile[group], workers);
  };
  return Columns<GroupEstimate>(each_group<GroupEstimate>(groups, 500, workers, estimate))
      .number("bits", [](const GroupEstimate& row) { return row.nats / kLn2; })
      .number("se", [](const GroupEstimate& row) { return row.standard_error / kLn2; })
      .number("lower", [](const GroupEstimate& row) { return row.interval.lower / kLn2; })
      .number("upper", [](const GroupEstimate& row) { return row.interval.upper / kLn2; })
      .number("uncorrected", [](const GroupEstimate& row) { return row.uncorrected / kLn2; })
      .number("classes", &GroupEstimate::classes)
      .list();
}

GroupOptions options_in(SEXP options) {
  return {static_cast<int>(number_field(options, "stage")), correction_in(options),
          tail_in(options)};
}

enum class Assumption : std::uint8_t { kTrend, kSymbols, kFit };

}  // namespace

// [[Rcpp::export(rng = false)]]
SEXP cpp_set_groups(SEXP table, SEXP groups, SEXP options, SEXP runtime) {
  const Trials trials = trials_in(table);
  GroupOptions chosen = options_in(options);
  if (chosen.stage == 1) {
    chosen.sent = integers_in(table, "sent");
    chosen.received = integers_in(table, "received");
  }
  Workers workers = workers_from(runtime);
  return estimate_groups(groups, chosen, workers, [&](Rows rows) {
    std::vector<TrialClass> classes;
    for (const Rows& members : classes_of(trials, rows)) {
      workers.checkpoint();
      classes.emplace_back(trials.correct, members, trials.design(members.begin));
    }
    return classes;
  });
}

// Within a group, trials are sorted by `correct` and then by `kept`: the pairs in studied order.
// [[Rcpp::export(rng = false)]]
SEXP cpp_order_groups(SEXP table, SEXP groups, SEXP options, SEXP runtime) {
  const double* correct = doubles_in(table, "correct");
  const double* kept = doubles_in(table, "kept");
  Workers workers = workers_from(runtime);
  const auto chances = order_chances(correct, length_in(table, "correct"), workers);
  const auto alike = [correct](std::size_t a, std::size_t b) { return correct[a] == correct[b]; };
  return estimate_groups(groups, options_in(options), workers, [&](Rows rows) {
    std::vector<TrialClass> classes;
    for (const Rows& members : runs_of(rows, alike)) {
      workers.checkpoint();
      const auto items = static_cast<std::size_t>(correct[members.begin]);
      classes.emplace_back(kept, members, Design(chances.at(items)));
    }
    return classes;
  });
}

// `items` is read only to test the symbols.
// [[Rcpp::export(rng = false)]]
SEXP cpp_check_assumption(SEXP table, SEXP groups, SEXP test, SEXP items, SEXP runtime) {
  const auto assumption = kind_named<Assumption>(test, {{"trend", Assumption::kTrend},
                                                        {"symbols", Assumption::kSymbols},
                                                        {"fit", Assumption::kFit}});
  const Trials trials = trials_in(table);
  const double* time = doubles_in(table, "time");
  TrialItems lists{};
  if (assumption == Assumption::kSymbols) {
    lists = {lists_in(items, "studied"), lists_in(items, "recalled"), lists_in(items, "foils")};
  }
  Workers workers = workers_from(runtime);
  const auto run_test = [&](std::size_t /*group*/, Rows rows) {
    if (assumption == Assumption::kTrend) return test_trend(trials, rows, time, workers);
    if (assumption == Assumption::kSymbols) return test_symbols(trials, rows, lists, workers);
    return test_fit(trials, rows, workers);
  };
  const double cost = assumption == Assumption::kTrend ? 300 : 2e4;
  return Columns<TestResult>(each_group<TestResult>(groups, cost, workers, run_test))
      .number("statistic", &TestResult::statistic)
      .number("p_value", &TestResult::p_value)
      .list();
}
