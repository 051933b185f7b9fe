// I(source; target | strata), which every binned measure is.
#pragma once

#include "estimate/estimate.h"
#include "tables/strata.h"

namespace storedinfo {

struct Question {
  Terms source;
  Codes target;
  std::shared_ptr<const Strata> strata;
  bool needs_sets = false;  // As in Shape.

  Shape shape() const;

  // The same question of a surrogate, which takes the place of the series with the `old` values.
  Question with(const Code* old, const Code* values) const;
};

Estimate estimate(const Question& question, Workers& workers);

// The same `bits` with no standard error, which is quicker.
double bits_alone(const Question& question, Workers& workers);

// What a surrogate test compares. It needs no correction, and many small matched sets get only a
// rough fit, so it is quicker.
struct Statistics {
  double plugin = kNaN;  // In bits; NaN if there is no event.
  double correlation = 0;
};

Statistics statistics(const Question& question, Workers& workers);

// Writes each event's own information (the paper's Eq. 7) at its target's row. If `corrected`, the
// values are moved so that they average to `bits`, and none is written if that is NaN.
Estimate local_information(const Question& question, bool corrected, double* out, Workers& workers);

}  // namespace storedinfo
