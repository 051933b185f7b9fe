// Groups of trials. Tables arrive checked and sorted; group g owns the rows from start[g].
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "r_columns.h"
#include "r_sets.h"
#include "r_workers.h"
#include "sets/assumptions.h"
#include "sets/group_estimate.h"

using namespace storedinfo;

namespace {

ItemLists lists_in(SEXP items, const char* name) {
  SEXP lists = field(items, name);
  return {integers_in(lists, "items"), integers_in(lists, "start")};
}

std::vector<Rows> group_rows(SEXP groups) {
  const int* start = integers_in(groups, "start");
  std::vector<Rows> rows(length_in(groups, "start") - 1);
  for (std::size_t group = 0; group < rows.size(); ++group) {
    rows[group] = {static_cast<std::size_t>(start[group]),
                   static_cast<std::size_t>(start[group + 1])};
  }
  return rows;
}

// Collects `work(group, rows)` for each group. One that has no trials keeps the default result.
template <typename Result, typename Work>
std::vector<Result> each_group(SEXP groups, double nanoseconds_a_trial, Workers& workers,
                               Work work) {
  const std::vector<Rows> rows = group_rows(groups);
  std::vector<Result> results(rows.size());
  const double trials = rows.empty() ? 0 : static_cast<double>(rows.back().end);
  workers.run(rows.size(), nanoseconds_a_trial * trials,
              [&](std::size_t group, std::size_t /*worker*/) {
                if (rows[group].size() > 0) results[group] = work(group, rows[group]);
              });
  return results;
}

// `estimate_one(rows, quantile)` gives the estimate of one group.
template <typename EstimateOne>
SEXP estimate_groups(SEXP groups, Workers& workers, EstimateOne estimate_one) {
  const double* quantile = doubles_in(groups, "quantile");
  const auto estimate = [&](std::size_t group, Rows rows) {
    return estimate_one(rows, quantile[group]);
  };
  return Columns<GroupEstimate>(each_group<GroupEstimate>(groups, kCostOfPoint, workers, estimate))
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
  return estimate_groups(groups, workers, [&](Rows rows, double quantile) {
    std::vector<TrialClass> classes;
    for (const Rows& members : classes_of(trials, rows)) {
      workers.checkpoint();
      classes.emplace_back(trials.correct, members, trials.design(members.begin));
    }
    return estimate_group(classes, chosen, quantile, workers);
  });
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_rarefied_groups(SEXP table, SEXP groups, SEXP options, SEXP runtime) {
  const Trials trials = trials_in(table);
  const GroupOptions chosen = options_in(options);
  const double items = number_field(options, "items");
  Workers workers = workers_from(runtime);
  return estimate_groups(groups, workers, [&](Rows rows, double quantile) {
    return estimate_rarefied(trials, rows, items, chosen, quantile, workers);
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
  const auto design_of = [&](Rows members) {
    return Design(chances.at(static_cast<std::size_t>(correct[members.begin])));
  };
  const GroupOptions chosen = options_in(options);

  // Many groups have a class with the same numbers of items and trials, so each scale is found
  // once.
  std::map<std::pair<double, double>, double> scales;
  for (const Rows& rows : group_rows(groups)) {
    for (const Rows& members : runs_of(rows, alike)) {
      workers.checkpoint();
      for (const double trials : {1.0, members.size()}) {
        const auto [entry, added] = scales.try_emplace({correct[members.begin], trials});
        if (added) entry->second = scale_to_chance(design_of(members), trials, chosen.correction);
      }
    }
  }
  return estimate_groups(groups, workers, [&](Rows rows, double quantile) {
    std::vector<TrialClass> classes;
    for (const Rows& members : runs_of(rows, alike)) {
      workers.checkpoint();
      const double items = correct[members.begin];
      const CorrectionScale scale{scales.at({items, 1}), scales.at({items, members.size()})};
      classes.emplace_back(kept, members, design_of(members), scale);
    }
    return estimate_group(classes, chosen, quantile, workers);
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
  const double cost = assumption == Assumption::kTrend ? kCostOfPoint : kCostOfSimulations;
  return Columns<TestResult>(each_group<TestResult>(groups, cost, workers, run_test))
      .number("statistic", &TestResult::statistic)
      .number("p_value", &TestResult::p_value)
      .list();
}
