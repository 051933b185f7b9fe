#include "binning/bin_count.h"
#include "estimate/neighbours.h"
#include "r_series.h"
#include "sequence/history.h"
#include "sequence/iterated.h"
#include "sequence/lag_profile.h"
#include "sequence/lstor2.h"
#include "sequence/significance.h"
#include "sequence/transitions.h"
#include "support/tuned.h"

using namespace storedinfo;  // Rcpp exports must be global.

namespace {

// A row of results, with what the binner did to its group.
template <typename Result>
struct BinnedRow : Result {
  std::size_t bins;
  std::size_t missing;
  std::size_t outside;
};

// Bins each group and gathers the rows from `analyse(binned, series, workers)`.
template <typename Analyse>
auto binned_rows(SEXP series, SEXP bins, SEXP runtime, double cost, Analyse analyse) {
  Workers workers = workers_from(runtime);
  const BinRule rule = rule_from(bins);
  auto groups = Groups(series).map(workers, cost, [&](const Series& group, std::size_t /*index*/) {
    const Binned binned = bin_series(group, rule, workers);
    const auto results = analyse(binned, group, workers);
    std::vector<BinnedRow<typename decltype(results)::value_type>> rows;
    rows.reserve(results.size());
    for (const auto& result : results) {
      rows.push_back({result, binned.codes.bins, binned.missing, binned.outside});
    }
    return rows;
  });
  return Columns(std::move(groups));
}

template <typename Row>
SEXP with_binning(Columns<Row>& columns) {
  return columns.count("bins", &Row::bins)
      .count("missing", &Row::missing)
      .count("out_of_range", &Row::outside)
      .list();
}

template <typename Row>
void add_interval(Columns<Row>& columns, double level) {
  const double quantile = R::qt((1 - level) / 2, kDegreesOfFreedom, 0, 0);
  columns.number("se", &Estimate::se)
      .number("lower", [=](const Estimate& row) { return interval(row, quantile).low; })
      .number("upper", [=](const Estimate& row) { return interval(row, quantile).high; });
}

// In nanoseconds a value.
double cost_of(const Positions& lags) { return 2.5 + 0.5 * static_cast<double>(lags.size()); }

}  // namespace

// [[Rcpp::export(rng = false)]]
int cpp_supported_bins(SEXP series, SEXP bins, SEXP steps, bool history, int most, SEXP runtime) {
  Workers workers = workers_from(runtime);
  const BinRule rule = rule_from(bins);
  const Positions wanted = positions_from(steps);
  const std::vector<std::size_t> counts =
      Groups(series).map(workers, 1, [&](const Series& group, std::size_t /*index*/) {
        return supported_bins(group, rule, wanted, history ? Past::kHistory : Past::kLag, most,
                              workers);
      });
  std::size_t fewest = 0;
  for (const std::size_t count : counts) {
    if (count > 0 && (fewest == 0 || count < fewest)) fewest = count;
  }
  return std::max(2, static_cast<int>(fewest));
}

// [[Rcpp::export(rng = false)]]
double cpp_lowest_finite(SEXP series, SEXP runtime) {
  Workers workers = workers_from(runtime);
  const std::vector<double> lows = Groups(series).map(
      workers, 0.3,
      [&](const Series& group, std::size_t) { return finite_range(group, workers).low; });
  return *std::min_element(lows.begin(), lows.end());
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_stored_information(SEXP series, SEXP bins, SEXP lags, double level, SEXP runtime) {
  const Positions steps = positions_from(lags);
  auto columns = binned_rows(series, bins, runtime, cost_of(steps),
                             [&](const Binned& binned, const Series&, Workers& workers) {
                               return lag_profile(binned, steps, workers);
                             });
  add_interval(columns.number("bits", &Estimate::bits), level);
  return with_binning(
      columns.number("plugin", &Estimate::plugin)
          .number("normalized", [](const Estimate& row) { return row.bits / row.entropy; })
          .count("pairs", &Estimate::pairs));
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_history_information(SEXP series, SEXP bins, SEXP depths, double level, SEXP runtime) {
  const Positions steps = positions_from(depths);
  auto columns = binned_rows(series, bins, runtime, cost_of(steps),
                             [&](const Binned& binned, const Series&, Workers& workers) {
                               return history_profile(binned, steps, workers);
                             });
  columns.number("bits", &Estimate::bits)
      .number("gain", &HistoryEstimate::gain)
      .number("entropy_rate", &HistoryEstimate::entropy_rate)
      .number("plugin", &Estimate::plugin)
      .count("pairs", &Estimate::pairs);
  add_interval(columns, level);
  return with_binning(columns.number("gain_se", &HistoryEstimate::gain_se)
                          .count("histories", &HistoryEstimate::histories));
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_iterated_information(SEXP series, SEXP bins, SEXP lags, SEXP runtime) {
  const Positions steps = positions_from(lags);
  auto columns = binned_rows(series, bins, runtime, cost_of(steps),
                             [&](const Binned& binned, const Series&, Workers& workers) {
                               return iterated_profile(binned, steps, workers);
                             });
  return with_binning(columns.number("bits", &Iterated::bits)
                          .number("with_bias", &Iterated::with_bias)
                          .number("plugin", &Iterated::plugin)
                          .count("pairs", &Iterated::pairs));
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_stored_information_test(SEXP series, SEXP bins, SEXP lags, bool markov, double window,
                                 int surrogates, double seed, SEXP runtime) {
  const Positions steps = positions_from(lags);
  const NullModel null{markov, static_cast<std::size_t>(window),
                       static_cast<std::size_t>(surrogates), seed_from(seed)};
  auto columns = binned_rows(series, bins, runtime, cost_of(steps) * surrogates,
                             [&](const Binned& binned, const Series&, Workers& workers) {
                               return test_lags(binned, steps, null, workers);
                             });
  return with_binning(
      columns.number("plugin", &LagTest::plugin)
          .number("null_mean", &LagTest::null_mean)
          .number("null_upper", &LagTest::null_upper)
          .number("excess", [](const LagTest& row) { return row.plugin - row.null_mean; })
          .number("p_value", &LagTest::p_value)
          .number("p_adjusted", &LagTest::p_adjusted)
          .number("null_lower", &LagTest::null_lower)
          .count("pairs", &LagTest::pairs));
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_transition_matrix(SEXP series, SEXP bins, double lag, SEXP runtime) {
  auto columns = binned_rows(series, bins, runtime, 5,
                             [&](const Binned& binned, const Series& group, Workers& workers) {
                               return transitions(group, binned, static_cast<Count>(lag), workers);
                             });
  return with_binning(columns.count("from", &Transition::from)
                          .count("to", &Transition::to)
                          .count("count", &Transition::count)
                          .number("probability", &Transition::probability)
                          .number("minimum", &Transition::minimum)
                          .number("from_lower", &Transition::from_lower)
                          .number("from_upper", &Transition::from_upper)
                          .number("to_lower", &Transition::to_lower)
                          .number("to_upper", &Transition::to_upper)
                          .count("pairs", &Transition::pairs));
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_lstor2(SEXP series, SEXP bins, SEXP lags, SEXP runtime) {
  const Positions steps = positions_from(lags);
  auto columns = binned_rows(series, bins, runtime, cost_of(steps),
                             [&](const Binned& binned, const Series& group, Workers& workers) {
                               return lstor2(group, binned, steps, workers);
                             });
  return columns.number("info", &Lstor2::info)
      .number("siginfo", &Lstor2::siginfo)
      .count("nlo", &Lstor2::below)
      .count("nhi", &Lstor2::above)
      .count("pairs", &Lstor2::pairs)
      .list();
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_local_information(SEXP series, SEXP bins, double lag, SEXP runtime) {
  const Rcpp::Shield<SEXP> values(Rf_allocVector(REALSXP, Rf_xlength(field(series, "values"))));
  Workers workers = workers_from(runtime);
  const BinRule rule = rule_from(bins);
  const Groups groups(series);
  double* out = REAL(values);
  const auto pairs = groups.map(workers, 6, [&, na = NA_REAL](const Series& group, std::size_t i) {
    const Binned binned = bin_series(group, rule, workers);
    return static_cast<double>(
        local_values(binned.codes, static_cast<Count>(lag), na, out + groups.offset(i), workers));
  });
  return Rcpp::List::create(Rcpp::Named("values") = values, Rcpp::Named("pairs") = pairs);
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_stored_information_knn(SEXP series, SEXP lags, int neighbours, SEXP runtime) {
  Workers workers = workers_from(runtime);
  const Positions steps = positions_from(lags);
  return Columns(Groups(series).map(workers, 200 * cost_of(steps),
                                    [&](const Series& group, std::size_t /*index*/) {
                                      return neighbour_profile(group, steps, neighbours, workers);
                                    }))
      .number("bits", &NeighbourEstimate::bits)
      .count("pairs", &NeighbourEstimate::pairs)
      .list();
}

// The two exports below let tests reach what no result shows.

// [[Rcpp::export(rng = false)]]
SEXP cpp_uniform_scores(SEXP series) {
  Workers workers(1);
  return Rcpp::wrap(uniform_scores(Groups(series)[0], workers).values);
}

// [[Rcpp::export(rng = false)]]
bool cpp_allow_avx2(bool allowed) { return avx2_allowed.exchange(allowed); }
