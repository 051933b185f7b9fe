#pragma once

#include "binning/layout.h"

namespace storedinfo {

struct NeighbourEstimate {
  double pairs = 0;
  double bits = kNaN;  // NaN unless there are more pairs than neighbours.
};

// The first estimator of Kraskov, Stoegbauer and Grassberger (2004), at each lag.
std::vector<NeighbourEstimate> neighbour_profile(const Series& series, const Layout& layout,
                                                 const Positions& lags, std::size_t neighbours,
                                                 Workers& workers);

// The scale on which the estimate measures distances.
struct Scores {
  std::vector<std::int32_t> values;  // By position; -1 for a gap.
  bool vary = false;
};

Scores uniform_scores(const Series& series, Workers& workers);

}  // namespace storedinfo
