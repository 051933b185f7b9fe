#include "r_cross.h"

#include "cross/binned_draws.h"
#include "estimate/conditional.h"

using namespace storedinfo;  // Rcpp exports must be global.

namespace {

struct BinnedFlowRow : Estimate {
  std::size_t bins = 0;
  std::size_t past_bins = 0;
  LeftOut left_out{};
  FlowTest test{};
};

FlowFamily family_from(SEXP family) {
  FlowFamily read(0);
  read.shifted.largest = Rcpp::as<std::vector<double>>(field(family, "shifted"));
  read.permuted.largest = Rcpp::as<std::vector<double>>(field(family, "permuted"));
  return read;
}

}  // namespace

// `options` holds `bins`, `within`, `lags`, `history`, `source_history` and `level`.
// [[Rcpp::export(rng = false)]]
SEXP cpp_binned_flows(SEXP input, SEXP options, SEXP test, SEXP runtime) {
  using Row = BinnedFlowRow;
  Workers workers = workers_from(runtime);
  const BinRule rule = rule_from(field(options, "bins"));
  const auto lags = Rcpp::as<std::vector<int>>(field(options, "lags"));
  const Histories histories{static_cast<Count>(number_field(options, "history")),
                            static_cast<Count>(number_field(options, "source_history"))};
  const std::vector<Pair> pairs = pairs_from(input);
  const SurrogatePlan plan = plan_from(test);
  const std::size_t rows = pairs.size() * lags.size();
  const double cost = 0.4 + 0.6 * static_cast<double>(rows * (1 + 6 * plan.surrogates));

  const auto analyse = [&](const Group& group) {
    const FlowColumns columns(group.series, group.layout, pairs, histories, rule, workers);
    const Conditions given(group.given, group.layout, rule, workers);
    std::vector<Binned> finer;
    if (plan.surrogates > 0) finer = finer_conditions(group.given, given.terms(), workers);
    const auto one = [&](std::size_t i, const auto& keep) {
      const Pair& pair = pairs[i / lags.size()];
      const Question question = columns.question(pair, lags[i % lags.size()], given.terms());
      const Row row{conditional_information(question, workers), question.target->bins_used,
                    histories.target > 0 ? question.known.front().binned->bins_used : 0,
                    columns.left_out(pair)};
      const bool tested = plan.surrogates > 0 && !std::isnan(row.bits);
      FlowDraws draws = tested ? draw_binned_flows(question, finer, plan, workers) : FlowDraws();
      if (tested) draws.shifted.front().observed -= row.short_strata.at_ends();
      keep(i, row, draws, row.bits);
    };
    const double work = cost * static_cast<double>(group.layout.size + 3000);
    return gather_flows<Row>(rows, rows, plan, work, workers, one);
  };
  const Groups groups(input, within_from(field(options, "within")));
  return flows_for_r(groups.map(workers, cost, analyse), plan, [&](Columns<Row>& columns) {
    add_interval(columns.number("bits", &Estimate::bits), number_field(options, "level"))
        .number("plugin", &Estimate::plugin)
        .count("pairs", &Estimate::pairs);
    add_tables(add_binning(columns));
    if (histories.target > 0) columns.count("past_bins", &Row::past_bins);
  });
}

// The adjusted p-value of each row. `families` holds the same number of parts for each of `groups`
// in turn, and `columns` the same number of rows.
// [[Rcpp::export(rng = false)]]
SEXP cpp_adjust_flows(SEXP columns, SEXP families, int groups) {
  const Rcpp::NumericVector shifted(field(columns, "shifted_score"));
  const Rcpp::NumericVector permuted(field(columns, "permuted_score"));
  const R_xlen_t parts = Rf_xlength(families) / groups;
  const R_xlen_t rows = shifted.size() / groups;
  Rcpp::NumericVector adjusted(shifted.size());
  for (R_xlen_t group = 0; group < groups; ++group) {
    FlowFamily family = family_from(VECTOR_ELT(families, group * parts));
    for (R_xlen_t part = 1; part < parts; ++part) {
      family.merge(family_from(VECTOR_ELT(families, group * parts + part)));
    }
    for (R_xlen_t i = group * rows; i < (group + 1) * rows; ++i) {
      adjusted[i] = std::isnan(shifted[i]) ? NA_REAL : family.adjusted(shifted[i], permuted[i]);
    }
  }
  return adjusted;
}
