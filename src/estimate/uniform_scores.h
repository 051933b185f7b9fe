// The scale on which the neighbour estimate measures distances.
#pragma once

#include "binning/series.h"
#include "estimate/neighbours.h"

namespace storedinfo {

constexpr Coordinate kNoScore = std::numeric_limits<Coordinate>::min();  // As R's missing integer.

// Each value's rank in its piece of the series, spaced as a sorted uniform sample is.
struct UniformScores {
  Axis values;        // By row, with kNoScore for a gap.
  bool vary = false;  // Whether the values differ within any piece.

  // Those of the values some rows before some targets.
  Axis at(const Positions& rows, std::size_t back) const;
};

// The pieces end at `ends`, and `series` is on its clock. Random numbers are seeded by the ranks,
// so the same data give the same scores. Columns that are used together need different `role`s.
UniformScores uniform_scores(const Series& series, const Positions& ends, std::size_t role,
                             Workers& workers);

}  // namespace storedinfo
