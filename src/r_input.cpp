// What R needs to know of the series before it settles their bins.
#include "r_input.h"

#include "binning/strata.h"

using namespace storedinfo;  // Rcpp exports must be global.

// For each group, the pairs of neighbouring rows in which every series lies from `low` to `high`,
// and no condition is missing. It stops counting at `enough`. If short strata cannot be joined, it
// gives the pairs of the average one.
// [[Rcpp::export(rng = false)]]
SEXP cpp_adjacent_pairs(SEXP input, SEXP within, double low, double high, double enough,
                        SEXP runtime) {
  Workers workers = workers_from(runtime);
  return Rcpp::wrap(
      Groups(input, within_from(within), false).map(workers, 0.01, [&](const Group& group) {
        const auto usable = [&](const Series& series, std::size_t at) {
          const double value = series[at];
          return std::isfinite(value) && (series.symbols > 0 || (value >= low && value <= high));
        };
        double pairs = 0;
        std::size_t at = 0;
        for (const std::size_t end : group.layout.stretch_ends) {
          for (bool previous = false; at < end && pairs < enough; ++at) {
            if ((at + 1) % (kChunk * kChunk) == 0) workers.checkpoint();
            bool whole = true;
            for (const Series& series : group.series) whole = whole && usable(series, at);
            bool known = whole && previous;
            for (const Series& series : group.given) known = known && std::isfinite(series[at]);
            pairs += known ? 1 : 0;
            previous = whole;
          }
        }
        for (const std::vector<Series>* columns : {&group.series, &group.given}) {
          for (const Series& series : *columns) {
            if (series.symbols > 0) continue;
            const Strata strata = join_strata(series, group.layout, kLeastAlone, workers);
            if (strata.differences.strata == nullptr) continue;
            if (&series != group.series.data() && own_states(series, workers) > 0) continue;
            const auto values =
                static_cast<double>(series.count_finite(0, series.size, series.size));
            return std::min(pairs, values / static_cast<double>(strata.ends.size()) - 1);
          }
        }
        return pairs;
      }));
}

// For each group, how many states each series and then each condition has without binning: its
// symbols or its few values. NA if it needs bins.
// [[Rcpp::export(rng = false)]]
SEXP cpp_own_states(SEXP input, SEXP runtime) {
  Workers workers = workers_from(runtime);
  const auto states =
      Groups(input, {Within::Kind::kRecord}, false).map(workers, 1, [&](const Group& group) {
        std::vector<double> found;
        for (const std::vector<Series>* columns : {&group.series, &group.given}) {
          for (const Series& series : *columns) {
            const std::size_t count = own_states(series, workers);
            found.push_back(count > 0 ? static_cast<double>(count) : kNaN);
          }
        }
        return found;
      });
  return Columns<double>(states).number("states", [](double count) { return count; }).list();
}

// [[Rcpp::export(rng = false)]]
double cpp_lowest_finite(SEXP column, SEXP runtime) {
  Workers workers = workers_from(runtime);
  return finite_range(series_from(column), workers).low;
}

// `breaks` holds the first row of each stretch, from 1.
// [[Rcpp::export(rng = false)]]
bool cpp_only_rises(SEXP column, SEXP breaks) {
  const Series series = series_from(column);
  return series.symbols == 0 && only_rises(series, numbers_from(breaks));
}
