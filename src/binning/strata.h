// Which sessions or windows stand alone, and which join their neighbours.
#pragma once

#include "binning/codes.h"

namespace storedinfo {

// The pieces of a series that is already on the clock that it shows as a whole. A piece that does
// not fit that clock is read on its own.
class Pieces {
 public:
  Pieces(const Series& series, const Positions& ends);

  std::size_t count() const { return ends_.size(); }
  bool may_have_clocks() const { return series_.clock.ticks() || mixed_; }
  Series operator[](std::size_t index) const;

 private:
  const Series& series_;
  const Positions& ends_;
  bool mixed_ = false;
};

struct Strata {
  Positions ends;
  // Their `strata` are set if many stayed below the least size because they differ.
  Differences differences{};
  bool alike = false;  // Some were short, and were joined because they do not differ.
};

// The strata of some measurements. Those with fewer than `least` finite values join their
// neighbours, unless they differ: joining would count that as information.
Strata join_strata(const Series& series, const Layout& layout, double least, Workers& workers);

}  // namespace storedinfo
