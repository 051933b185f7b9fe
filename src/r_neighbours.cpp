#include "cross/neighbour_flow.h"
#include "r_cross.h"

using namespace storedinfo;  // Rcpp exports must be global.

namespace {

struct NeighbourRow {
  double bits = kNaN;
  double pairs = 0;
  double tables = 0;
  double clock_bound = 0;
  FlowTest test{};
};

Columns<NeighbourRow>& add_estimate(Columns<NeighbourRow>& columns) {
  return columns.number("bits", &NeighbourRow::bits)
      .count("pairs", &NeighbourRow::pairs)
      .count("tables", &NeighbourRow::tables);
}

}  // namespace

// [[Rcpp::export(rng = false)]]
SEXP cpp_stored_information_knn(SEXP input, SEXP within, SEXP lags, int neighbours, SEXP runtime) {
  Workers workers = workers_from(runtime);
  const Positions steps = positions_from(lags);
  // Neighbours tell every tick apart, so the clock's bound is found on bins fine enough to do so.
  const BinRule fine{BinRule::Kind::kQuantile, 32, {}, true};
  const auto analyse = [&](const Group& group) {
    const Series& series = group.series.front();
    const Binned binned = bin_series(series, group.layout, fine, workers);
    const Conditions given(group.given, group.layout, {fine.kind, fine.bins}, workers);
    const NeighbourFlow flow(series, series, group.given, group.layout, workers);
    std::vector<NeighbourRow> rows(steps.size());
    // Threads share out the lags of a short series, and the points of a long one.
    const double cost =
        series.size > 16 * kChunk ? 0 : 400 * static_cast<double>(series.size * steps.size());
    workers.run(steps.size(), cost, [&](std::size_t i, std::size_t /*worker*/) {
      const Question question{{{&binned, steps[i]}}, &binned, given.terms()};
      const NeighbourEstimate found = flow.estimate(question, neighbours, {}, workers);
      rows[i] = {found.bits, found.pairs, found.tables,
                 binned.clock_bound.added(steps[i], found.pairs, 0)};
    });
    return rows;
  };
  const double cost = 500 + 100 * static_cast<double>(steps.size());
  Columns<NeighbourRow> columns(Groups(input, within_from(within)).map(workers, cost, analyse));
  return add_estimate(columns).number("clock_bound", &NeighbourRow::clock_bound).list();
}

// `options` holds `within`, `lags`, `history` and `neighbours`.
// [[Rcpp::export(rng = false)]]
SEXP cpp_neighbour_flows(SEXP input, SEXP options, SEXP test, SEXP runtime) {
  Workers workers = workers_from(runtime);
  const auto lags = Rcpp::as<std::vector<int>>(field(options, "lags"));
  const Histories histories{static_cast<Count>(number_field(options, "history"))};
  const auto neighbours = static_cast<std::size_t>(number_field(options, "neighbours"));
  const std::vector<Pair> pairs = pairs_from(input);
  const SurrogatePlan plan = plan_from(test);
  const std::size_t rows = pairs.size() * lags.size();
  const auto cost = static_cast<double>(1500 * rows * (1 + 2 * plan.surrogates));
  // The permutation swaps sources among events that transfer_entropy() would count as alike.
  const BinRule rule{BinRule::Kind::kQuantile, 4, {}, true};

  const auto analyse = [&](const Group& group) {
    const FlowColumns columns(group.series, group.layout, pairs, histories, rule, workers);
    const Conditions given(group.given, group.layout, {rule.kind, rule.bins}, workers);
    const auto one = [&](std::size_t i, const auto& keep) {
      const NeighbourFlow flow(group.series[pairs[i].from], group.series[pairs[i].to], group.given,
                               group.layout, workers);
      workers.run(lags.size(), 0, [&](std::size_t lag, std::size_t /*worker*/) {
        const NeighbourEstimate found = flow.estimate(
            columns.question(pairs[i], lags[lag], given.terms()), neighbours, plan, workers);
        keep(i * lags.size() + lag, {found.bits, found.pairs, found.tables}, found.draws,
             found.bits);
      });
    };
    const double work = cost * static_cast<double>(group.layout.size);
    return gather_flows<NeighbourRow>(pairs.size(), rows, plan, work, workers, one);
  };
  const Groups groups(input, within_from(field(options, "within")));
  return flows_for_r(groups.map(workers, cost, analyse), plan, add_estimate);
}

// Lets tests reach what no result shows.
// [[Rcpp::export(rng = false)]]
SEXP cpp_uniform_scores(SEXP column, int role) {
  Workers workers(1);
  const Series series = series_from(column).on_own_clock();
  return Rcpp::wrap(
      uniform_scores(series, {static_cast<Count>(series.size)}, role, workers).values);
}
