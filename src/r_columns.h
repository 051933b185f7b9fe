// The one builder of result columns.
#pragma once

#include <Rcpp/Lightest>
#include <algorithm>
#include <climits>
#include <cmath>
#include <functional>
#include <utility>
#include <vector>

namespace storedinfo {

// Builds a named list of R columns from rows of results. Each `get` is a member of Row, or a
// function of a Row.
template <typename Row>
class Columns {
 public:
  // The rows of one group after another.
  explicit Columns(std::vector<std::vector<Row>> groups) : groups_(std::move(groups)) {
    for (const std::vector<Row>& rows : groups_) size_ += static_cast<R_xlen_t>(rows.size());
  }

  explicit Columns(std::vector<Row> rows) : size_(static_cast<R_xlen_t>(rows.size())) {
    groups_.push_back(std::move(rows));
  }

  // NaN becomes NA.
  template <typename Get>
  Columns& number(const char* name, Get get) {
    return add<REALSXP>(name, [&](const Row& row) {
      const auto value = static_cast<double>(std::invoke(get, row));
      return std::isnan(value) ? NA_REAL : value;
    });
  }

  // Counts are integers where they fit, as lengths are in R.
  template <typename Get>
  Columns& count(const char* name, Get get) {
    for (const std::vector<Row>& rows : groups_) {
      for (const Row& row : rows) {
        if (static_cast<double>(std::invoke(get, row)) > INT_MAX) return number(name, get);
      }
    }
    return add<INTSXP>(name, [&](const Row& row) {
      const auto value = static_cast<double>(std::invoke(get, row));
      return std::isnan(value) ? NA_INTEGER : static_cast<int>(value);
    });
  }

  template <typename Get>
  Columns& flag(const char* name, Get get) {
    return add<LGLSXP>(name, [&](const Row& row) { return std::invoke(get, row) ? 1 : 0; });
  }

  SEXP list() const {
    const auto width = static_cast<R_xlen_t>(names_.size());
    const Rcpp::Shield<SEXP> names(Rf_allocVector(STRSXP, width));
    const Rcpp::Shield<SEXP> list(Rf_xlengthgets(columns_, width));
    for (R_xlen_t i = 0; i < width; ++i) SET_STRING_ELT(names, i, Rf_mkChar(names_[i]));
    Rf_setAttrib(list, R_NamesSymbol, names);
    return list;
  }

 private:
  template <int Type, typename Get>
  Columns& add(const char* name, Get get) {
    const auto place = static_cast<R_xlen_t>(names_.size());
    if (place == columns_.size()) columns_ = Rf_xlengthgets(columns_, 2 * place);
    SEXP column = SET_VECTOR_ELT(columns_, place, Rf_allocVector(Type, size_));
    auto* out = Rcpp::internal::r_vector_start<Type>(column);
    for (const std::vector<Row>& rows : groups_) {
      for (const Row& row : rows) *out++ = get(row);
    }
    names_.push_back(name);
    return *this;
  }

  std::vector<std::vector<Row>> groups_;
  R_xlen_t size_ = 0;
  Rcpp::List columns_ = Rcpp::List(16);
  std::vector<const char*> names_;
};

// Ascending rows as R counts them: from 1, and as integers where they fit.
inline SEXP counted_from_one(const std::vector<std::size_t>& rows) {
  const auto size = static_cast<R_xlen_t>(rows.size());
  const auto next = [](std::size_t row) { return row + 1; };
  const bool fit = rows.empty() || rows.back() < INT_MAX;
  SEXP positions = Rf_allocVector(fit ? INTSXP : REALSXP, size);
  if (fit) {
    std::transform(rows.begin(), rows.end(), INTEGER(positions), next);
  } else {
    std::transform(rows.begin(), rows.end(), REAL(positions), next);
  }
  return positions;
}

}  // namespace storedinfo
