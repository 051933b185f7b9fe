// Information from the distances between neighbouring points, with no bins.
#pragma once

#include "estimate/point_tree.h"

namespace storedinfo {

// One coordinate of each point.
using Axis = std::vector<Coordinate>;

constexpr std::size_t kMostAxes = 12;

// I(A; B | C) in bits. `axes` holds A, then B, and then any number of axes for C. With none, this
// is the first estimator of Kraskov, Stoegbauer and Grassberger (2004); with some, it is the
// conditional form of Frenzel and Pompe (2007). There must be more points than `neighbours`.
double neighbour_information(std::vector<Axis> axes, std::size_t neighbours, Workers& workers);

}  // namespace storedinfo
