#include <Rcpp/Lightest>
#include <algorithm>
#include <climits>
#include <cmath>
#include <cstring>
#include <functional>
#include <string_view>
#include <vector>

#include "events/intervals.h"
#include "r_workers.h"

namespace {

using Rows = std::vector<std::size_t>;

bool is_integer64(SEXP vector) { return static_cast<bool>(Rf_inherits(vector, "integer64")); }

template <int Type>
SEXP counted_as(const Rows& rows) {
  Rcpp::Vector<Type> positions(Rcpp::no_init(static_cast<R_xlen_t>(rows.size())));
  std::transform(rows.begin(), rows.end(), positions.begin(),
                 [](std::size_t row) { return row + 1; });
  return positions;
}

// Ascending rows as R counts them: integers where they fit.
SEXP counted_from_one(const Rows& rows) {
  return rows.empty() || rows.back() < INT_MAX ? counted_as<INTSXP>(rows)
                                               : counted_as<REALSXP>(rows);
}

// Labels mostly repeat bit for bit, so whole blocks are compared before single values.
template <typename Value, typename Same>
Rows run_starts(const Value* values, std::size_t size, Same same) {
  constexpr std::size_t kBlock = 64;
  Rows starts = {0};
  starts.reserve(size / 4);  // Untouched memory is free, and growing by copies is not.
  for (std::size_t first = 1; first < size; first += kBlock) {
    const std::size_t count = std::min(kBlock, size - first);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): strings are compared as pointers.
    if (std::memcmp(values + first, values + first - 1, count * sizeof(Value)) == 0) continue;
    for (std::size_t row = first; row < first + count; ++row) {
      if (!same(values[row - 1], values[row])) starts.push_back(row);
    }
  }
  return starts;
}

bool same_number(double left, double right) {
  return left == right || (std::isnan(left) && std::isnan(right));
}

// Read as doubles, the negative numbers of an integer64 would all be NaN, and its NA would be 0.
bool same_bits(double left, double right) {
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison)
  return std::memcmp(&left, &right, sizeof left) == 0;
}

std::string_view without_spaces(std::string_view text) {
  constexpr std::string_view kSpaces = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

// R keeps one copy of each string in each encoding. A stray space makes no new label.
bool same_text(SEXP left, SEXP right) {
  if (left == right) return true;
  if (left == NA_STRING || right == NA_STRING) return false;
  const cetype_t left_encoding = Rf_getCharCE(left);
  const cetype_t right_encoding = Rf_getCharCE(right);
  if (left_encoding == right_encoding) {
    return without_spaces(CHAR(left)) == without_spaces(CHAR(right));
  }
  if (left_encoding == CE_BYTES || right_encoding == CE_BYTES) return false;
  return without_spaces(Rf_translateCharUTF8(left)) == without_spaces(Rf_translateCharUTF8(right));
}

}  // namespace

// `labels` is a logical, integer, double or character vector that is not empty.
// [[Rcpp::export(rng = false)]]
SEXP cpp_run_starts(SEXP labels) {
  const auto size = static_cast<std::size_t>(Rf_xlength(labels));
  switch (TYPEOF(labels)) {
    case REALSXP:
      return counted_from_one(is_integer64(labels)
                                  ? run_starts(REAL_RO(labels), size, same_bits)
                                  : run_starts(REAL_RO(labels), size, same_number));
    case STRSXP:
      return counted_from_one(run_starts(STRING_PTR_RO(labels), size, same_text));
    default:
      return counted_from_one(run_starts(INTEGER_RO(labels), size, std::equal_to<>()));
  }
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_intervals(SEXP times, const Rcpp::NumericVector& starts, SEXP interruptions,
                         double debounce, SEXP runtime) {
  storedinfo::EventTimes events{REAL_RO(times),
                                is_integer64(times),
                                static_cast<std::size_t>(Rf_xlength(times)),
                                Rows(starts.begin(), starts.end()),
                                interruptions == R_NilValue ? nullptr : LOGICAL_RO(interruptions),
                                debounce};
  for (std::size_t& start : events.session_starts) --start;
  Rcpp::NumericVector intervals(Rcpp::no_init(Rf_xlength(times)));
  storedinfo::Workers workers = storedinfo::workers_from(runtime);
  const storedinfo::TimeFaults faults =
      storedinfo::measure_intervals(events, NA_REAL, intervals.begin(), workers);
  return Rcpp::List::create(Rcpp::Named("intervals") = intervals,
                            Rcpp::Named("infinite") = counted_from_one(faults.infinite),
                            Rcpp::Named("backwards") = counted_from_one(faults.backwards));
}
