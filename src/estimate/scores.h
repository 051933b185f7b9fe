// The scale on which the neighbour estimate measures distances.
#pragma once

#include "binning/series.h"
#include "estimate/neighbours.h"

namespace storedinfo {

// Each value's rank in its piece of the series, spaced as a sorted uniform sample is.
struct Scores {
  Axis values;             // By row. Those of gaps mean nothing.
  std::vector<bool> vary;  // By piece.
};

// The pieces end at `ends`, and `series` is on its clock. Random numbers are seeded by the ranks,
// so the same data give the same scores. Columns that are used together need different `role`s.
Scores uniform_scores(const Series& series, const Positions& ends, std::size_t role,
                      Workers& workers);

}  // namespace storedinfo
