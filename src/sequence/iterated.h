#pragma once

#include "estimate/column.h"

namespace storedinfo {

// In bits, and NaN where there are too few pairs.
struct Iterated {
  double bits;       // What the lag-1 map leaves after this many iterations.
  double with_bias;  // What the plug-in value would read if that were the truth.
  double plugin;     // What it does read.
  double pairs;
  double pairs_per_cell;
  Lack lack = Lack::kNothing;
};

std::vector<Iterated> iterated_profile(const Column& column, const Positions& lags,
                                       Workers& workers);

}  // namespace storedinfo
