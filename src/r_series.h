#pragma once

#include <cmath>
#include <string>
#include <type_traits>

#include "binning/binner.h"
#include "r_columns.h"
#include "r_workers.h"
#include "support/error.h"

namespace storedinfo {

inline Positions positions_from(SEXP values) {
  const Rcpp::NumericVector numbers(values);
  return {numbers.begin(), numbers.end()};
}

// `bins` comes from `new_bins()` in R.
inline BinRule rule_from(SEXP bins) {
  const std::string name = CHAR(STRING_ELT(VECTOR_ELT(bins, 0), 0));
  const Rcpp::NumericVector breaks(VECTOR_ELT(bins, 2));
  using Kind = BinRule::Kind;
  const Kind kind = name == "quantile"  ? Kind::kQuantile
                    : name == "log"     ? Kind::kLog
                    : name == "at"      ? Kind::kAt
                    : name == "symbols" ? Kind::kSymbols
                                        : Kind::kLinear;
  const int count = Rf_isNull(VECTOR_ELT(bins, 1)) ? 0 : Rf_asInteger(VECTOR_ELT(bins, 1));
  const bool counted = Rf_isNull(VECTOR_ELT(bins, 1)) || (count >= 1 && count <= kMostBins);
  const bool edged = kind == Kind::kAt ? breaks.size() == count + 1 && count > 0
                                       : breaks.size() == 0 || breaks.size() == 2;
  if (!counted || !edged || !std::is_sorted(breaks.begin(), breaks.end())) {
    throw storedinfo_error(
        "`bins` has been edited. Make it again with a function such as bins_at().");
  }
  return {kind, static_cast<std::size_t>(count), {breaks.begin(), breaks.end()}};
}

// The groups of a series from `new_series()` in R. Reading them calls nothing in R.
class Groups {
 public:
  explicit Groups(SEXP series)
      : begins_(positions_from(field(series, "begins"))),
        ends_(positions_from(field(series, "ends"))) {
    SEXP values = field(series, "values");
    if (TYPEOF(values) == REALSXP) {
      reals_ = REAL_RO(values);
    } else {
      integers_ = INTEGER_RO(values);
    }
    SEXP starts = field(series, "breaks");
    session_starts_ = TYPEOF(starts) == INTSXP
                          ? Positions(INTEGER_RO(starts), INTEGER_RO(starts) + Rf_xlength(starts))
                          : positions_from(starts);
  }

  std::size_t count() const { return begins_.size(); }
  std::size_t offset(std::size_t group) const { return begins_[group] - 1; }

  Series operator[](std::size_t group) const {
    const std::size_t skipped = offset(group);
    Series series{reals_ == nullptr ? nullptr : reals_ + skipped,
                  integers_ == nullptr ? nullptr : integers_ + skipped,
                  ends_[group] - skipped,
                  {}};
    const auto first =
        std::upper_bound(session_starts_.begin(), session_starts_.end(), begins_[group]);
    const auto last = std::upper_bound(first, session_starts_.end(), ends_[group]);
    series.session_ends.resize(last - first + 1, static_cast<Count>(series.size));
    std::transform(first, last, series.session_ends.begin(),
                   [begin = begins_[group]](Count start) { return start - begin; });
    return series;
  }

  // The results of `analyse(series, group)` for each group, at a rough cost in nanoseconds a value.
  template <typename Analyse>
  auto map(Workers& workers, double cost, Analyse analyse) const {
    std::vector<std::invoke_result_t<Analyse, const Series&, std::size_t>> results(count());
    double total = 0;
    double largest = 0;
    for (std::size_t group = 0; group < count(); ++group) {
      const auto size = static_cast<double>(ends_[group] - offset(group));
      total += size;
      largest = std::max(largest, size);
    }
    workers.expect(cost * total);
    // Threads share out the groups, unless one is so large that they had better share its work.
    workers.run(count(), 4 * largest > total ? 0 : cost * total,
                [&](std::size_t group, std::size_t /*worker*/) {
                  results[group] = analyse((*this)[group], group);
                });
    return results;
  }

 private:
  const double* reals_ = nullptr;
  const int* integers_ = nullptr;
  Positions begins_;  // These three count from 1, as R does.
  Positions ends_;
  Positions session_starts_;
};

}  // namespace storedinfo
