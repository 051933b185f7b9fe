// The steps on whole columns that the layout of rows, and the labels of results, need.
#include <algorithm>
#include <cstring>
#include <vector>

#include "binning/series.h"
#include "r_columns.h"
#include "support/skipped.h"
#include "support/tuned.h"

using namespace storedinfo;  // Rcpp exports must be global.

namespace {

using Rows = std::vector<std::size_t>;

// Labels mostly repeat, so whole blocks are compared before single values.
template <typename Value>
Rows run_starts(const Value* values, std::size_t size) {
  constexpr std::size_t kBlock = 64;
  const auto repeats = [values](std::size_t row, std::size_t count) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression, bugprone-suspicious-memory-comparison)
    return std::memcmp(values + row, values + row - 1, count * sizeof(Value)) == 0;
  };
  Rows starts = {0};
  starts.reserve(size / 4);  // Untouched memory is free, and growing by copies is not.
  for (std::size_t first = 1; first < size; first += kBlock) {
    const std::size_t count = std::min(kBlock, size - first);
    if (repeats(first, count)) continue;
    for (std::size_t row = first; row < first + count; ++row) {
      if (!repeats(row, 1)) starts.push_back(row);
    }
  }
  return starts;
}

}  // namespace

// The rows whose label is not stored exactly as the one before. `labels` is a logical, integer,
// double or character vector that is not empty.
// [[Rcpp::export(rng = false)]]
SEXP cpp_run_starts(SEXP labels) {
  const auto size = static_cast<std::size_t>(Rf_xlength(labels));
  switch (TYPEOF(labels)) {
    case REALSXP:
      return counted_from_one(run_starts(REAL_RO(labels), size));
    case STRSXP:
      return counted_from_one(run_starts(STRING_PTR_RO(labels), size));
    default:
      return counted_from_one(run_starts(INTEGER_RO(labels), size));
  }
}

// The rows of a double vector that hold the mark of support/skipped.h.
// [[Rcpp::export(rng = false)]]
SEXP cpp_skipped_rows(SEXP column, int threads) {
  const Series series{REAL_RO(column), nullptr, static_cast<std::size_t>(Rf_xlength(column))};
  Workers workers(threads, [](double /*share_done*/) { Rcpp::checkUserInterrupt(); });
  const Parts parts(series.size, 0.15, workers);
  std::vector<Rows> found(parts.threads());
  parts.run([&](const Part& part) {
    series.read(part.begin, part.end, [&](const double* values, std::size_t size, std::size_t at) {
      const bool any = tuned([=] {
        std::uint64_t count = 0;
        for (std::size_t i = 0; i < size; ++i) count += is_skipped(values[i]) ? 1 : 0;
        return count > 0;
      });
      for (std::size_t i = 0; any && i < size; ++i) {
        if (is_skipped(values[i])) found[part.worker].push_back(at + i);
      }
    });
  });
  Rows rows;
  for (const Rows& some : found) rows.insert(rows.end(), some.begin(), some.end());
  std::sort(rows.begin(), rows.end());
  return counted_from_one(rows);
}

// As `lapply(values, rep_len, size)`, which would add a twentieth to a small analysis.
// [[Rcpp::export(rng = false)]]
SEXP cpp_recycle(SEXP values, int size) {
  const Rcpp::Shield<SEXP> columns(Rf_shallow_duplicate(values));
  for (R_xlen_t i = 0; i < Rf_xlength(values); ++i) {
    SEXP value = VECTOR_ELT(values, i);
    Rf_copyVector(SET_VECTOR_ELT(columns, i, Rf_allocVector(TYPEOF(value), size)), value);
  }
  return columns;
}
