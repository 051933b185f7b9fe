// Which sessions or windows stand alone, and which join their neighbours.
#pragma once

#include "binning/codes.h"

namespace storedinfo {

// One or more consecutive strata of the layout, read on their clock.
struct Stratum {
  std::size_t begin;
  Series series;
};

// Cuts a series, already on the clock that it shows as a whole, at some ends.
std::vector<Stratum> cut_at(const Series& series, const Positions& ends);

struct Strata {
  Positions ends;
  // Their ends in the layout, if many stayed below the least size because they differ.
  const Positions* left_short = nullptr;
  bool alike = false;  // Some were short, and were joined because they do not differ.
};

// The strata of some measurements. Those with fewer than `least` finite
// values join their neighbours, unless they differ: joining would count that as information.
Strata join_strata(const Series& series, const Layout& layout, double least, Workers& workers);

}  // namespace storedinfo
