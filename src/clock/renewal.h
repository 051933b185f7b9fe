// What independent intervals would store, if they gave a histogram on its clock.
#pragma once

#include "clock/histogram.h"

namespace storedinfo {

struct Renewal {
  double bits = 0;         // At lag 1.
  double persistence = 0;  // How well one reading's phase predicts the next one's, squared.
  bool peaked = false;     // Some intervals may vary by less than the histogram can show.
};

// The bits alone, with the histogram taken for the density. That is quick, and right on a fine
// clock.
double rough_renewal_bits(const Histogram& histogram);

Renewal renewal_of(const Histogram& histogram);

}  // namespace storedinfo
