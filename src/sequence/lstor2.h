#pragma once

#include "binning/codes.h"

namespace storedinfo {

struct Lstor2 {
  double info = 0;
  double siginfo = 0;
  double below = 0;
  double above = 0;
  double pairs = 0;
};

// The arithmetic of the paper's FORTRAN listing, on a series that `binned` holds in linear bins.
std::vector<Lstor2> lstor2(const Series& series, const Binned& binned, const Positions& lags,
                           Workers& workers);

}  // namespace storedinfo
