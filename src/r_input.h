// Reading the series, bins and options that R hands over, and the columns that binned results
// share.
#pragma once

#include <cmath>
#include <type_traits>

#include "estimate/estimate.h"
#include "r_columns.h"
#include "r_workers.h"

namespace storedinfo {

inline Positions positions_from(SEXP values) {
  const R_xlen_t size = Rf_xlength(values);
  if (TYPEOF(values) == INTSXP) return {INTEGER_RO(values), INTEGER_RO(values) + size};
  return {REAL_RO(values), REAL_RO(values) + size};
}

// `bins` comes from `resolve_bins()` in R.
inline BinRule rule_from(SEXP bins) {
  using Kind = BinRule::Kind;
  const Kind kind = kind_named<Kind>(field(bins, "kind"), {{"quantile", Kind::kQuantile},
                                                           {"linear", Kind::kLinear},
                                                           {"log", Kind::kLog},
                                                           {"at", Kind::kAt}});
  SEXP edges = field(bins, "breaks");
  std::vector<double> breaks;
  if (Rf_xlength(edges) > 0) breaks = Rcpp::as<std::vector<double>>(edges);
  const double count = number_field(bins, "n");
  const bool edged = kind == Kind::kAt ? static_cast<double>(breaks.size()) == count + 1
                                       : breaks.empty() || breaks.size() == 2;
  if (!(count >= 1 && count <= kMostBins) || !edged ||
      !std::is_sorted(breaks.begin(), breaks.end())) {
    throw storedinfo_error(
        "`bins` has been edited. Make it again with a function such as bins_at().");
  }
  return {kind, static_cast<std::size_t>(count), std::move(breaks), flag_field(bins, "by_default")};
}

// `within` comes from `check_within()` in R.
inline Within within_from(SEXP within) {
  using Kind = Within::Kind;
  const Kind kind = kind_named<Kind>(
      field(within, "kind"),
      {{"session", Kind::kSession}, {"record", Kind::kRecord}, {"window", Kind::kWindow}});
  return {kind,
          kind == Kind::kWindow ? static_cast<std::size_t>(number_field(within, "window")) : 0};
}

// A logical, integer or double vector, read in place.
inline Series numbers_from(SEXP values) {
  const bool real = TYPEOF(values) == REALSXP;
  return {real ? REAL_RO(values) : nullptr, real ? nullptr : INTEGER_RO(values),
          static_cast<std::size_t>(Rf_xlength(values))};
}

// `column` comes from `series_column()` in R.
inline Series series_from(SEXP column) {
  Series series = numbers_from(field(column, "values"));
  series.symbols = static_cast<std::size_t>(Rf_xlength(field(column, "symbols")));
  series.ordered = series.symbols > 0 && flag_field(column, "ordered");
  return series;
}

// One group's columns, which share a layout.
struct Group {
  std::size_t offset;  // Of its first row among all the rows.
  Layout layout;
  std::vector<Series> series;
  std::vector<Series> given;
};

// The groups of an input from `new_input()` in R. Reading them calls nothing in R.
class Groups {
 public:
  Groups(SEXP input, const Within& within)
      : within_(within),
        series_(columns_from(field(input, "series"))),
        given_(columns_from(field(input, "given"))),
        begins_(positions_from(field(input, "begins"))),
        ends_(positions_from(field(input, "ends"))),
        breaks_(positions_from(field(input, "breaks"))),
        sessions_(positions_from(field(input, "sessions"))) {}

  std::size_t count() const { return begins_.size(); }

  Group operator[](std::size_t index) const {
    const std::size_t offset = begins_[index] - 1;
    const auto slice = [&](std::vector<Series> columns) {
      for (Series& column : columns) column = column.slice(offset, ends_[index]);
      return columns;
    };
    Layout layout(ends_in(index, breaks_), ends_in(index, sessions_), within_);
    return {offset, std::move(layout), slice(series_), slice(given_)};
  }

  // The results of `analyse(group)` for each group, at a rough cost in nanoseconds a row.
  template <typename Analyse>
  auto map(Workers& workers, double cost, Analyse analyse) const {
    std::vector<std::invoke_result_t<Analyse, const Group&>> results(count());
    double total = 0;
    double largest = 0;
    for (std::size_t index = 0; index < count(); ++index) {
      const double size = ends_[index] - begins_[index] + 1.0;
      total += size;
      largest = std::max(largest, size);
    }
    // Threads share out the groups, unless one is so large that they had better share its work.
    workers.run(count(), 4 * largest > total ? 0 : cost * total,
                [&](std::size_t index, std::size_t /*worker*/) {
                  results[index] = analyse((*this)[index]);
                });
    return results;
  }

 private:
  static std::vector<Series> columns_from(SEXP columns) {
    std::vector<Series> all;
    for (R_xlen_t i = 0; i < Rf_xlength(columns); ++i) {
      all.push_back(series_from(VECTOR_ELT(columns, i)));
    }
    return all;
  }

  // Where the pieces of a group end, given where those of all groups start.
  Positions ends_in(std::size_t index, const Positions& starts) const {
    const Count begin = begins_[index];
    const auto first = std::upper_bound(starts.begin(), starts.end(), begin);
    const auto last = std::upper_bound(first, starts.end(), ends_[index]);
    Positions ends(last - first + 1, ends_[index] - begin + 1);
    std::transform(first, last, ends.begin(), [begin](Count start) { return start - begin; });
    return ends;
  }

  Within within_;
  std::vector<Series> series_;
  std::vector<Series> given_;
  Positions begins_;  // These four count from 1, as R does.
  Positions ends_;
  Positions breaks_;
  Positions sessions_;
};

// Student's quantile for the intervals at a confidence level.
inline double interval_quantile(double level) {
  return R::qt((1 - level) / 2, kDegreesOfFreedom, 0, 0);
}

// These take rows that derive from Estimate.
template <typename Row>
Columns<Row>& add_interval(Columns<Row>& columns, double level) {
  const double quantile = interval_quantile(level);
  return columns.number("se", &Estimate::se)
      .number("lower", [=](const Estimate& row) { return interval(row, quantile).low; })
      .number("upper", [=](const Estimate& row) { return interval(row, quantile).high; });
}

// Its rows also have `bins` and `left_out`.
template <typename Row>
Columns<Row>& add_binning(Columns<Row>& columns) {
  return columns.count("bins", &Row::bins)
      .count("missing", [](const Row& row) { return row.left_out.missing; })
      .count("out_of_range", [](const Row& row) { return row.left_out.outside; });
}

// R turns the column `lack` into a warning, and drops it.
template <typename Row>
Columns<Row>& add_lack(Columns<Row>& columns) {
  return columns.count("lack", [](const Row& row) { return static_cast<int>(row.lack); });
}

template <typename Row>
Columns<Row>& add_strata(Columns<Row>& columns) {
  return add_lack(columns.count("strata", &Estimate::strata).count("tables", &Estimate::tables));
}

template <typename Row>
Columns<Row>& add_tables(Columns<Row>& columns) {
  return add_strata(columns)
      .number("pairs_per_cell", &Estimate::pairs_per_cell)
      .number("clock_bound", &Estimate::clock_bound)
      .number("clock_loss", &Estimate::clock_loss);
}

}  // namespace storedinfo
