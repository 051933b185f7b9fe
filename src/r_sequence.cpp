#include "r_input.h"
#include "sequence/history.h"
#include "sequence/iterated.h"
#include "sequence/lag_profile.h"
#include "sequence/lstor2.h"
#include "sequence/significance.h"
#include "sequence/transitions.h"

using namespace storedinfo;  // Rcpp exports must be global.

namespace {

constexpr Within kWholeRecord{Within::Kind::kRecord};

// One group, ready for an analysis.
struct BinnedGroup {
  const Group& group;
  Column& column;
  const Known& given;
  Workers& workers;
};

// A row of results, with what binning did to its group.
template <typename Result>
struct BinnedRow : Result {
  std::size_t bins;
  LeftOut left_out;
};

// Bins each group and gathers the rows from `analyse(BinnedGroup)`.
template <typename Analyse>
auto binned_rows(SEXP input, SEXP bins, const Within& within, SEXP runtime, double cost,
                 Analyse analyse) {
  using Row = BinnedRow<typename std::invoke_result_t<Analyse, BinnedGroup>::value_type>;
  Workers workers = workers_from(runtime);
  const BinRule rule = rule_from(bins);
  return Columns<Row>(Groups(input, within).map(workers, cost, [&](const Group& group) {
    Column column(group.series.front(), group.layout, rule, workers);
    const Conditions given(group.given, group.layout, workers);
    if (given.need_forecast()) column.rank(workers);
    const auto results = analyse(BinnedGroup{group, column, given.known(), workers});
    const Binned& binned = column.binned();
    std::vector<Row> rows;
    rows.reserve(results.size());
    for (const auto& result : results) rows.push_back({result, binned.codes.bins, binned.left_out});
    return rows;
  }));
}

// In nanoseconds a value. Up to eight bins are quicker to find and to count.
double cost_of(const Positions& lags, SEXP bins) {
  const auto count = static_cast<double>(lags.size());
  return number_field(bins, "n") <= 8 ? 1.5 + 0.05 * count : 2.5 + 0.5 * count;
}

}  // namespace

// [[Rcpp::export(rng = false)]]
SEXP cpp_stored_information(SEXP input, SEXP bins, SEXP within, SEXP lags, double level,
                            SEXP runtime) {
  const Positions steps = positions_from(lags);
  auto columns = binned_rows(input, bins, within_from(within), runtime, cost_of(steps, bins),
                             [&](const BinnedGroup& own) {
                               return lag_profile(own.column, steps, own.given, own.workers);
                             });
  add_interval(columns.number("bits", &Estimate::bits), level)
      .number("correlation", &Estimate::correlation)
      .number("plugin", &Estimate::plugin)
      .number("normalized", [](const Estimate& row) { return row.bits / row.entropy; })
      .count("pairs", &Estimate::pairs);
  return add_tables(add_binning(columns)).list();
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_history_information(SEXP input, SEXP bins, SEXP within, SEXP depths, double level,
                             SEXP runtime) {
  const Positions steps = positions_from(depths);
  auto columns = binned_rows(input, bins, within_from(within), runtime,
                             20 * static_cast<double>(steps.size()), [&](const BinnedGroup& own) {
                               return history_profile(own.column, steps, own.given, own.workers);
                             });
  const double quantile = interval_quantile(level);
  using Row = const HistoryEstimate&;
  columns.number("bits", &Estimate::bits)
      .number("gain", [](Row row) { return row.gain.bits; })
      .number("entropy_rate",
              [](Row row) { return std::max(row.jackknife_entropy - row.bits, 0.0); })
      .number("plugin", &Estimate::plugin)
      .count("pairs", &Estimate::pairs);
  add_interval(columns, level)
      .number("gain_se", [](Row row) { return row.gain.se; })
      .number("gain_lower", [=](Row row) { return interval(row.gain, quantile).low; })
      .number("gain_upper", [=](Row row) { return interval(row.gain, quantile).high; })
      .count("histories", &Estimate::sources);
  return add_tables(add_binning(columns)).list();
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_iterated_information(SEXP input, SEXP bins, SEXP lags, SEXP runtime) {
  const Positions steps = positions_from(lags);
  auto columns = binned_rows(
      input, bins, kWholeRecord, runtime, cost_of(steps, bins),
      [&](const BinnedGroup& own) { return iterated_profile(own.column, steps, own.workers); });
  columns.number("bits", &Iterated::bits)
      .number("with_bias", &Iterated::with_bias)
      .number("plugin", &Iterated::plugin)
      .count("pairs", &Iterated::pairs);
  return add_lack(add_binning(columns)).number("pairs_per_cell", &Iterated::pairs_per_cell).list();
}

// `null` is a list of `kind`, `window`, `surrogates` and `seed`.
// [[Rcpp::export(rng = false)]]
SEXP cpp_stored_information_test(SEXP input, SEXP bins, SEXP within, SEXP lags, SEXP null,
                                 SEXP runtime) {
  using Kind = NullModel::Kind;
  const Positions steps = positions_from(lags);
  const NullModel model{kind_named<Kind>(field(null, "kind"), {{"independent", Kind::kIndependent},
                                                               {"drift", Kind::kDrift},
                                                               {"markov", Kind::kMarkov}}),
                        number_field(null, "window"),
                        static_cast<std::size_t>(number_field(null, "surrogates")),
                        seed_from(number_field(null, "seed"))};
  const double cost = cost_of(steps, bins) * static_cast<double>(model.surrogates);
  auto columns =
      binned_rows(input, bins, within_from(within), runtime, cost, [&](const BinnedGroup& own) {
        return test_lags(own.column, steps, own.given, model, own.workers);
      });
  columns.number("plugin", &LagTest::plugin)
      .number("null_mean", &LagTest::null_mean)
      .number("null_upper", &LagTest::null_upper)
      .number("excess", [](const LagTest& row) { return row.plugin - row.null_mean; })
      .number("p_value", &LagTest::p_value)
      .number("p_adjusted", &LagTest::p_adjusted)
      .number("null_lower", &LagTest::null_lower)
      .number("correlation", &LagTest::correlation)
      .count("pairs", &LagTest::pairs);
  return add_tables(add_binning(columns)).number("window", &LagTest::window).list();
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_transition_matrix(SEXP input, SEXP bins, double lag, SEXP runtime) {
  auto columns = binned_rows(input, bins, Within{}, runtime, 5, [&](const BinnedGroup& own) {
    return transitions(own.column, static_cast<Count>(lag), own.workers);
  });
  return add_binning(columns.count("from", &Transition::from)
                         .count("to", &Transition::to)
                         .count("count", &Transition::count)
                         .number("probability", &Transition::probability)
                         .number("minimum", &Transition::minimum)
                         .number("expected", &Transition::expected)
                         .number("residual", &Transition::residual)
                         .number("from_lower", &Transition::from_lower)
                         .number("from_upper", &Transition::from_upper)
                         .number("to_lower", &Transition::to_lower)
                         .number("to_upper", &Transition::to_upper)
                         .number("to_mean", &Transition::to_mean)
                         .count("pairs", &Transition::pairs))
      .list();
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_lstor2(SEXP input, SEXP bins, SEXP lags, SEXP runtime) {
  const Positions steps = positions_from(lags);
  auto columns = binned_rows(
      input, bins, kWholeRecord, runtime, cost_of(steps, bins), [&](const BinnedGroup& own) {
        return lstor2(own.column.series(), own.column.binned(), steps, own.workers);
      });
  return columns.number("info", &Lstor2::info)
      .number("siginfo", &Lstor2::siginfo)
      .count("nlo", &Lstor2::below)
      .count("nhi", &Lstor2::above)
      .count("pairs", &Lstor2::pairs)
      .list();
}

// Returns the `values` for every row, and what R needs of each group's estimate in `groups`.
// [[Rcpp::export(rng = false)]]
SEXP cpp_local_information(SEXP input, SEXP bins, SEXP within, double lag, bool corrected,
                           SEXP runtime) {
  const std::size_t size = series_from(VECTOR_ELT(field(input, "series"), 0)).size;
  const Rcpp::Shield<SEXP> values(Rf_allocVector(REALSXP, static_cast<R_xlen_t>(size)));
  std::fill_n(REAL(values), size, NA_REAL);
  const auto analyse = [&, out = REAL(values)](const BinnedGroup& own) {
    const Term earlier{own.column.codes(), static_cast<Count>(lag)};
    return std::vector{local_information(ask({earlier}, own.column, own.given, own.workers),
                                         corrected, out + own.group.offset, own.workers)};
  };
  auto columns = binned_rows(input, bins, within_from(within), runtime, 6, analyse);
  const Rcpp::Shield<SEXP> groups(
      add_tables(add_binning(columns.count("pairs", &Estimate::pairs))).list());
  return Rcpp::List::create(Rcpp::Named("values") = values, Rcpp::Named("groups") = groups);
}
