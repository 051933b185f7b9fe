// What the exports about two series share: their pairs, their test, and its columns.
#pragma once

#include <mutex>
#include <vector>

#include "cross/flow_columns.h"
#include "r_input.h"
#include "resample/flow_test.h"

namespace storedinfo {

inline std::vector<Pair> pairs_from(SEXP input) {
  const Positions from = positions_from(field(field(input, "pairs"), "from"));
  const Positions to = positions_from(field(field(input, "pairs"), "to"));
  std::vector<Pair> pairs;
  for (std::size_t i = 0; i < from.size(); ++i) pairs.push_back({from[i] - 1, to[i] - 1});
  return pairs;
}

// `options` comes from `flow_options()` in R, where NA leaves a choice to the data.
inline FlowOptions flow_options_from(SEXP options) {
  const auto count = [&](const char* name) {
    return static_cast<Count>(std::max(Rf_asInteger(field(options, name)), 0));
  };
  FlowOptions read{count("history"), count("longest_chosen"), count("source_history")};
  const int aligned = Rf_asLogical(field(options, "aligned"));
  if (aligned != NA_LOGICAL) read.aligned = aligned == 1;
  return read;
}

// `test` comes from `plan_test()` in R.
inline SurrogatePlan plan_from(SEXP test) {
  return {static_cast<std::size_t>(number_field(test, "surrogates")),
          seed_from(number_field(test, "seed"))};
}

// One group's rows, each with a member `test`, and the family of those tests.
template <typename Row>
struct GroupFlows {
  std::vector<Row> rows;
  FlowFamily family{0};
};

// Calls `analyse(task, keep)` for each task, at a rough cost in nanoseconds for all. A task hands
// in its rows with `keep(place, row, draws, estimate)`. Nothing is tested where there are no draws.
template <typename Row, typename Analyse>
GroupFlows<Row> gather_flows(std::size_t tasks, std::size_t rows, const SurrogatePlan& plan,
                             double nanoseconds, Workers& workers, Analyse analyse) {
  GroupFlows<Row> flows{std::vector<Row>(rows), FlowFamily(plan.surrogates)};
  std::mutex mutex;
  const auto keep = [&](std::size_t place, Row row, const FlowDraws& draws, double estimate) {
    if (!draws.shifted.empty()) {
      const std::lock_guard<std::mutex> lock(mutex);
      row.test = flows.family.add(draws, estimate);
    }
    flows.rows[place] = row;
  };
  // Threads share out the tasks, unless these are so few that they had better share each one.
  workers.run(tasks, tasks < 8 ? 0 : nanoseconds,
              [&](std::size_t task, std::size_t /*worker*/) { analyse(task, keep); });
  return flows;
}

// A list of the `columns` from `describe(columns)`. After a test it has those of the test as well,
// and the `families` that `cpp_adjust_flows()` needs.
template <typename Row, typename Describe>
SEXP flows_for_r(std::vector<GroupFlows<Row>> groups, const SurrogatePlan& plan,
                 Describe describe) {
  std::vector<std::vector<Row>> rows;
  Rcpp::List families(plan.surrogates > 0 ? groups.size() : 0);
  for (R_xlen_t i = 0; i < families.size(); ++i) {
    const FlowFamily& family = groups[i].family;
    families[i] = Rcpp::List::create(Rcpp::Named("shifted") = family.shifted.largest,
                                     Rcpp::Named("permuted") = family.permuted.largest);
  }
  rows.reserve(groups.size());
  for (GroupFlows<Row>& group : groups) rows.push_back(std::move(group.rows));
  Columns<Row> columns(std::move(rows));
  describe(columns);
  const auto add = [&](const char* name, double FlowTest::*member) {
    if (plan.surrogates > 0) columns.number(name, [=](const Row& row) { return row.test.*member; });
  };
  add("null_mean", &FlowTest::null_mean);
  add("p_value", &FlowTest::p_value);
  add("null_lower", &FlowTest::null_lower);
  add("null_upper", &FlowTest::null_upper);
  add("shifted_score", &FlowTest::shifted_score);
  add("permuted_score", &FlowTest::permuted_score);
  const Rcpp::RObject list(columns.list());
  return Rcpp::List::create(Rcpp::Named("columns") = list, Rcpp::Named("families") = families);
}

}  // namespace storedinfo
