// I(source; target | known), which every binned measure is.
#pragma once

#include "estimate/estimate.h"
#include "tables/conditions.h"

namespace storedinfo {

// The corrected estimate, and the question that it answers: the one asked, with as many bins for
// its measured conditions as the target calls for.
struct Answer : Refined {
  Estimate estimate;
};

Answer answer(const Question& asked, Workers& workers);

// The same bins, for a caller that needs no estimate.
Refined with_settled_bins(const Question& asked, Workers& workers);

// The answer's estimate, summed over the known states and averaged over the question's tables.
inline Estimate conditional_information(const Question& asked, Workers& workers) {
  return answer(asked, workers).estimate;
}

// The same estimate and its standard error from just these tables, however sparse they are.
std::pair<double, double> sparse_information(const Question& question, const TablePlan& plan,
                                             Workers& workers);

// The plain formula in bits, from one table for the whole group; NaN if there is no event.
double pooled_plugin(const Question& question, Workers& workers);

// Writes each event's own information (the paper's Eq. 7) at its target's row, and `none` at all
// other rows. If `corrected`, each table's bias is taken off, so that the values average to `bits`.
Estimate local_information(const Question& asked, bool corrected, double none, double* out,
                           Workers& workers);

}  // namespace storedinfo
