#pragma once

#include "sets/distribution.h"

namespace storedinfo {

struct Interval {
  double lower;
  double upper;
};

// The exact interval for information, in nats, around a mean over `trials` trials. It is the
// interval for alpha that leaves `tail` on each side, mapped through the curve.
Interval exact_interval(const Design& design, const CurvePoint& fit, double trials, double tail);

// The distribution of the total over `trials` trials, less `trials * mean`. That product must be a
// whole number near the total's mean.
Window centred_total(const Distribution& fitted, double mean, double trials);

// The least and the most information between two points of the curve.
Interval information_between(const Design& design, const CurvePoint& low, const CurvePoint& high);

}  // namespace storedinfo
