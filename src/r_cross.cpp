#include "r_cross.h"

#include "cross/cross_information.h"
#include "cross/flow_statistics.h"
#include "sequence/lag_profile.h"

using namespace storedinfo;  // Rcpp exports must be global.

namespace {

struct FlowRow : Estimate {
  std::size_t bins = 0;
  LeftOut left_out{};
  Count history = 0;
  bool aligned = false;
  FlowTest test{};

  FlowRow() = default;
  FlowRow(const Estimate& estimate, const Column& source, const Column& target)
      : Estimate(estimate), bins(target.codes().bins), left_out(target.binned().left_out) {
    if (&source != &target) left_out += source.binned().left_out;
  }
};

// A call's settings, and the steps that cross information and transfer entropy share.
struct FlowCall {
  FlowCall(SEXP input, SEXP options, SEXP test)
      : groups(input, within_from(field(options, "within"))),
        rule(rule_from(field(options, "bins"))),
        lags(Rcpp::as<std::vector<int>>(field(options, "lags"))),
        pairs(pairs_from(input)),
        plan(plan_from(test)),
        level(number_field(options, "level")) {}

  // The nanoseconds that each row of the input takes, given those for one estimate.
  double cost(double estimating) const {
    return static_cast<double>(pairs.size() * lags.size()) *
           (estimating + 5 * static_cast<double>(plan.surrogates));
  }

  // Gathers `analyse(pair, lag, draws)` for every pair and lag.
  template <typename Analyse>
  GroupFlows<FlowRow> each_flow(const Group& group, double estimating, Workers& workers,
                                Analyse analyse) const {
    const std::size_t rows = pairs.size() * lags.size();
    const double work = cost(estimating) * static_cast<double>(group.layout.size + 3000);
    return gather_flows<FlowRow>(rows, rows, plan, work, workers, [&](auto i, const auto& keep) {
      FlowDraws draws;
      const FlowRow row = analyse(pairs[i / lags.size()], lags[i % lags.size()], draws);
      keep(i, row, draws, excess_over_chance(draws));
    });
  }

  bool tests(const Estimate& estimate) const {
    return plan.surrogates > 0 && estimate.lack == Lack::kNothing;
  }

  void describe(Columns<FlowRow>& columns) const {
    add_interval(columns.number("bits", &Estimate::bits), level)
        .number("correlation", &Estimate::correlation)
        .number("plugin", &Estimate::plugin)
        .count("pairs", &Estimate::pairs);
    add_tables(add_binning(columns));
  }

  Groups groups;
  BinRule rule;
  std::vector<int> lags;
  std::vector<Pair> pairs;
  SurrogatePlan plan;
  double level;
};

FlowFamily family_from(SEXP family) {
  FlowFamily read(0);
  read.shifted.largest = Rcpp::as<std::vector<double>>(field(family, "shifted"));
  read.permuted.largest = Rcpp::as<std::vector<double>>(field(family, "permuted"));
  return read;
}

}  // namespace

// `options` holds `bins`, `within`, `lags` and `level`.
// [[Rcpp::export(rng = false)]]
SEXP cpp_cross_information(SEXP input, SEXP options, SEXP test, SEXP runtime) {
  constexpr double kCost = 20;
  Workers workers = workers_from(runtime);
  const FlowCall call(input, options, test);
  const auto analyse = [&](const Group& group) {
    auto columns = pair_columns(group.series, group.layout, call.pairs, call.rule, workers);
    const Conditions given(group.given, group.layout, workers);
    for (std::optional<Column>& column : columns) {
      if (column && given.need_forecast()) column->rank(workers);
    }
    return call.each_flow(group, kCost, workers, [&](Pair pair, int lag, FlowDraws& draws) {
      // A negative lag puts the target first, and so swaps the two roles.
      if (lag < 0) std::swap(pair.from, pair.to);
      const Column& source = *columns[pair.from];
      const Column& target = *columns[pair.to];
      const Term earlier{source.codes(), static_cast<Count>(std::abs(lag))};
      const Question question = ask({earlier}, target, given.known(), workers);
      const bool stored = pair.from == pair.to && lag != 0;
      const Estimate found = stored ? lag_profile(target, {earlier.back}, given.known(), workers)[0]
                                    : cross_information(question, workers);
      if (call.tests(found))
        draws = draw_cross(question, target, given.known(), call.plan, workers);
      return FlowRow(found, source, target);
    });
  };
  return flows_for_r(call.groups.map(workers, call.cost(kCost), analyse), call.plan,
                     [&](Columns<FlowRow>& columns) { call.describe(columns); });
}

// `options` also holds what `flow_options_from()` reads.
// [[Rcpp::export(rng = false)]]
SEXP cpp_transfer_entropy(SEXP input, SEXP options, SEXP test, SEXP runtime) {
  Workers workers = workers_from(runtime);
  FlowCall call(input, options, test);
  if (call.rule.has_equal_counts()) call.rule.kind = BinRule::Kind::kClasses;
  const FlowOptions settings = flow_options_from(options);
  const double cost = flag_field(options, "symbols") ? 1 : 20;
  const auto analyse = [&](const Group& group) {
    const Conditions given(group.given, group.layout, workers);
    const FlowColumns columns(group.series, given, group.layout, call.pairs, call.rule, settings,
                              workers);
    return call.each_flow(group, cost, workers, [&](const Pair& pair, int lag, FlowDraws& draws) {
      const Flow flow(columns.terms(pair, lag), workers);
      Estimate found = estimate(flow.question(), workers);
      if (columns.repeats_itself(pair.from)) {
        found = flow.question().shape().counted(found.pairs, found.strata);
        found.lack = Lack::kSameSource;
      }
      if (call.tests(found)) draws = draw_flow(flow, call.plan, workers);
      FlowRow row(found, columns[pair.from], columns[pair.to]);
      row.history = flow.terms().history;
      row.aligned = columns.aligned();
      return row;
    });
  };
  const auto describe = [&](Columns<FlowRow>& columns) {
    call.describe(columns);
    columns.count("history", &FlowRow::history).flag("aligned", &FlowRow::aligned);
  };
  return flows_for_r(call.groups.map(workers, call.cost(cost), analyse), call.plan, describe);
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
