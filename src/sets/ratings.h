#pragma once

#include <vector>

#include "support/numbers.h"
#include "support/workers.h"

namespace storedinfo {

// Both are NaN unless there are old and new probes.
struct RatingMeasures {
  double area = kNaN;  // Under the ROC curve, with ties counting half.
  double bits = kNaN;  // In the whole test.
};

// How well the ratings of one test tell its old probes from its new ones.
RatingMeasures measure_ratings(std::vector<double> old_ratings, std::vector<double> new_ratings,
                               Workers& workers);

}  // namespace storedinfo
