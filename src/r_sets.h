#pragma once

#include <cstddef>

#include "r_fields.h"
#include "sets/correction.h"
#include "sets/trials.h"
#include "support/numbers.h"

namespace storedinfo {

// Rough costs in nanoseconds, from which Workers judges whether threads would pay.
constexpr double kCostOfPoint = 400;
constexpr double kCostOfInterval = 1500;
constexpr double kCostOfProbability = 60;
constexpr double kCostOfRating = 40;
constexpr double kCostOfSimulations = 2e4;

// A long loop of quick steps looks for Ctrl-C after so many.
constexpr std::size_t kStepsACheckpoint = 1024;

// A named column of an R list, readable on any thread.
inline const double* doubles_in(SEXP table, const char* name) { return REAL(field(table, name)); }
inline const int* integers_in(SEXP table, const char* name) { return INTEGER(field(table, name)); }

inline std::size_t length_in(SEXP table, const char* name) {
  return static_cast<std::size_t>(Rf_xlength(field(table, name)));
}

// A table of designs alone has no `correct`, and one of sets alone needs no `cued`.
inline Trials trials_in(SEXP table) {
  const Rcpp::List columns(table);
  return {columns.containsElementNamed("cued") ? LOGICAL(field(table, "cued")) : nullptr,
          doubles_in(table, "pool"), doubles_in(table, "shown"), doubles_in(table, "reported"),
          columns.containsElementNamed("correct") ? doubles_in(table, "correct") : nullptr};
}

inline Correction correction_in(SEXP options) {
  return kind_named<Correction>(field(options, "correction"),
                                {{"graded", Correction::kGraded}, {"paper", Correction::kPaper}});
}

// The probability that an interval leaves on each side.
inline double tail_in(SEXP options) { return (1 - number_field(options, "level")) / 2; }

}  // namespace storedinfo
