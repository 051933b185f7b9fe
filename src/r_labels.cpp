// The steps on whole columns that the layout of rows, and the labels of results, need.
#include <algorithm>
#include <cstring>
#include <vector>

#include "binning/marks.h"
#include "r_columns.h"
#include "support/skipped.h"
#include "support/tuned.h"

using namespace storedinfo;  // Rcpp exports must be global.

namespace {

using Rows = std::vector<std::size_t>;

// `Word` is as wide as a label. Labels mostly repeat, so those that differ are found in bulk.
template <typename Word>
Rows run_starts(const void* labels, std::size_t size) {
  const auto word = [bytes = static_cast<const char*>(labels)](std::size_t row) {
    Word value = 0;
    std::memcpy(&value, bytes + row * sizeof value, sizeof value);
    return value;
  };
  Rows starts = {0};
  starts.reserve(size / 4);  // Untouched memory is free, and growing by copies is not.
  Marks differs;
  for (std::size_t first = 1; first < size; first += kChunk) {
    const std::size_t count = std::min(kChunk, size - first);
    tuned([word, first, count, out = differs.data()] {
      for (std::size_t i = 0; i < count; ++i)
        out[i] = word(first + i) != word(first + i - 1) ? 1 : 0;
    });
    for_each_marked(differs, count, [&](std::size_t i) { starts.push_back(first + i); });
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
      return counted_from_one(run_starts<std::uint64_t>(REAL_RO(labels), size));
    case STRSXP:
      return counted_from_one(
          run_starts<std::uintptr_t>(static_cast<const void*>(STRING_PTR_RO(labels)), size));
    default:
      return counted_from_one(run_starts<std::uint32_t>(INTEGER_RO(labels), size));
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
