// Which sessions or windows stand alone, and which join their neighbours.
#pragma once

#include "binning/codes.h"

namespace storedinfo {

// Whether the layout's strata differ in how often they hold each code.
bool strata_differ(const Codes& codes);

// One or more consecutive strata of the layout, read on their clock.
struct Stratum {
  std::size_t begin;
  Series series;
};

struct Strata {
  std::vector<Stratum> pieces;
  bool left_short = false;  // Many stayed below the least size, because they differ.
};

// Cuts measurements, already on their clock, into strata. Those with fewer than `least` finite
// values join their neighbours, unless they differ: joining would count that as information.
Strata cut_strata(const Series& series, const Layout& layout, double least, Workers& workers);

}  // namespace storedinfo
