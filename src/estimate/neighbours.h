// Information from the distances between neighbouring points, with no bins.
#pragma once

#include "estimate/point_tree.h"

namespace storedinfo {

// Points within `window` places of each other in time are never neighbours (Theiler's window).
// There must be more than `neighbours + 2 * window` points.
struct Neighbourhood {
  std::size_t neighbours;
  std::size_t window = 0;
};

// I(A; B | C) in bits. `axes` holds A, then B, and then any number of axes for C. With none, this
// is the first estimator of Kraskov, Stoegbauer and Grassberger (2004); with some, it is the
// conditional form of Frenzel and Pompe (2007).
double neighbour_information(const Axes& axes, const Neighbourhood& around, Workers& workers);

// The neighbours of each point in turn.
Positions neighbours_of(const Axes& axes, const Neighbourhood& around, Workers& workers);

}  // namespace storedinfo
