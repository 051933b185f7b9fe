#include "cross/flow_statistics.h"
#include "cross/neighbour_flow.h"
#include "r_cross.h"
#include "sequence/lag_profile.h"

using namespace storedinfo;  // Rcpp exports must be global.

namespace {

struct NeighbourRow : NeighbourEstimate {
  Count history = 0;
  bool aligned = false;
  FlowTest test{};
};

Columns<NeighbourRow>& add_estimate(Columns<NeighbourRow>& columns) {
  return add_strata(columns.number("bits", &Estimate::bits).count("pairs", &Estimate::pairs));
}

}  // namespace

// [[Rcpp::export(rng = false)]]
SEXP cpp_stored_information_knn(SEXP input, SEXP within, SEXP lags, int neighbours, SEXP runtime) {
  Workers workers = workers_from(runtime);
  const Positions steps = positions_from(lags);
  // Neighbours tell every tick apart, so the clock's bound is found on bins fine enough to do so.
  const BinRule fine{BinRule::Kind::kQuantile, 32};
  const auto analyse = [&](const Group& group) {
    const Layout& layout = group.layout;
    const Column column(group.series.front(), layout, fine, workers);
    const UniformScores scores = uniform_scores(column.series(), layout.stratum_ends, 0, workers);
    const std::vector<UniformScores> given = given_scores(group.given, layout, workers);
    const std::vector<Estimate> binned = lag_profile(column, steps, {}, workers);
    std::vector<NeighbourRow> rows(steps.size());
    // Threads share out the lags of a short series, and the points of a long one.
    const double cost =
        layout.size > 16 * kChunk ? 0 : 400 * static_cast<double>(layout.size * steps.size());
    workers.run(steps.size(), cost, [&](std::size_t i, std::size_t /*worker*/) {
      rows[i] = {neighbour_lag(scores, steps[i], given, layout, neighbours, workers)};
      rows[i].clock_bound = binned[i].clock_bound;
      rows[i].clock_loss = binned[i].clock_loss;
    });
    return rows;
  };
  const double cost = 500 + 100 * static_cast<double>(steps.size());
  Columns<NeighbourRow> columns(Groups(input, within_from(within)).map(workers, cost, analyse));
  return add_estimate(columns)
      .number("clock_bound", &Estimate::clock_bound)
      .number("clock_loss", &Estimate::clock_loss)
      .list();
}

// `options` holds `within`, `lags` and `neighbours`, and what `flow_options_from()` reads.
// [[Rcpp::export(rng = false)]]
SEXP cpp_neighbour_flows(SEXP input, SEXP options, SEXP test, SEXP runtime) {
  Workers workers = workers_from(runtime);
  const Positions lags = positions_from(field(options, "lags"));
  const FlowOptions settings = flow_options_from(options);
  const auto neighbours = static_cast<std::size_t>(number_field(options, "neighbours"));
  const std::vector<Pair> pairs = pairs_from(input);
  const SurrogatePlan plan = plan_from(test);
  const std::size_t rows = pairs.size() * lags.size();
  const auto cost = static_cast<double>(rows * (1500 + 20 * plan.surrogates));
  const BinRule rule{BinRule::Kind::kClasses, 2};  // The classes only mark the gaps.

  const auto analyse = [&](const Group& group) {
    const Conditions given(group.given, group.layout, workers);
    const std::vector<UniformScores> scores = given_scores(group.given, group.layout, workers);
    const FlowColumns columns(group.series, given, group.layout, pairs, rule, settings, workers);
    const auto one = [&](std::size_t i, const auto& keep) {
      const NeighbourFlow flow(columns, pairs[i], scores, workers);
      workers.run(lags.size(), 0, [&](std::size_t lag, std::size_t /*worker*/) {
        FlowDraws draws;
        const NeighbourRow row{flow.estimate(lags[lag], neighbours, plan, draws, workers),
                               columns.terms(pairs[i], lags[lag]).history, columns.aligned()};
        keep(i * lags.size() + lag, row, draws, excess_over_chance(draws));
      });
    };
    const double work = cost * static_cast<double>(group.layout.size);
    return gather_flows<NeighbourRow>(pairs.size(), rows, plan, work, workers, one);
  };
  const Groups groups(input, within_from(field(options, "within")));
  return flows_for_r(groups.map(workers, cost, analyse), plan, [](Columns<NeighbourRow>& columns) {
    add_estimate(columns)
        .count("history", &NeighbourRow::history)
        .flag("aligned", &NeighbourRow::aligned)
        .count("theiler_window", &NeighbourRow::window);
  });
}

// These two let tests reach what no result shows.
// [[Rcpp::export(rng = false)]]
SEXP cpp_uniform_scores(SEXP column, int role) {
  Workers workers(1);
  const Series series = series_from(column);
  const Positions ends{static_cast<Count>(series.size)};
  return Rcpp::wrap(
      uniform_scores(Ticks(series, ends, workers).series(), ends, role, workers).values);
}

// `axes` is a list of integer vectors.
// [[Rcpp::export(rng = false)]]
double cpp_neighbour_information(SEXP axes, int neighbours, int window) {
  Workers workers(1);
  const auto values = Rcpp::as<std::vector<Axis>>(axes);
  Axes pointers;
  for (const Axis& axis : values) pointers.push_back(&axis);
  return neighbour_information(
      pointers, {static_cast<std::size_t>(neighbours), static_cast<std::size_t>(window)}, workers);
}
