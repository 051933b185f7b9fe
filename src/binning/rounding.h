#pragma once

#include "binning/series.h"

namespace storedinfo {

// Subtracting timestamps turns one count of clock ticks into several nearby doubles. This says how
// far apart two values of a series may be and still be the same value.
class Rounding {
 public:
  explicit Rounding(const Series& series);

  double slack(double value) const;

  // The clock tick that a value stands for, or else the value itself.
  double snap(double value) const;

 private:
  double clock_noise_ = 0;  // 0 unless the values come from a decimal clock.
};

}  // namespace storedinfo
