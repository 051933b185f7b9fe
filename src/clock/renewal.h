// What independent intervals would store, if they gave a histogram on its clock.
#pragma once

#include "clock/histogram.h"

namespace storedinfo {

struct Renewal {
  double bits = 0;         // At lag 1.
  double persistence = 0;  // How well one reading's phase predicts the next one's, squared.
  bool peaked = false;     // Some intervals may vary by less than the histogram can show.
};

// Each of the `steps` takes out more of the blur that the ticks put into the histogram.
Renewal renewal_of(const Histogram& histogram, int steps);

}  // namespace storedinfo
