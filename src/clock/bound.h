// What a coarse clock can add to the stored information, and what it can hide.
//
// A reading that comes late lengthens one interval and shortens the next. So if a tick is about as
// wide as their spread, independent intervals show a correlation of -c, and a true correlation r
// is recorded as about r (1 - 2c) - c. No estimator undoes that, but it can be bounded.
#pragma once

#include "clock/ticks.h"

namespace storedinfo {

struct ClockBound {
  double bits = 0;         // The most that independent intervals could store at lag 1.
  double persistence = 0;  // The share of it that survives each further lag.
  double beat = 0;         // What nearly equal intervals could store by beating against the ticks.
  double blur = 0;         // The best estimate of c.

  // Each `correlation` is that of the classes at the lag, within sessions. Each result is in bits,
  // and is 0 if it is too small to matter.

  // What the clock alone could give, or could add to real alternation.
  double added(std::size_t lag, double pairs, double correlation) const;

  // The real memory that the clock may have hidden, where `recorded` bits were found.
  double hidden(std::size_t lag, double recorded, double correlation) const;

  // What a series with one step of memory could show beyond a chain that keeps its lag 1.
  double beyond_chain(std::size_t lag, double pairs, double lag_one_correlation) const;
};

// `thresholds` holds the lowest value of each bin, and then the lowest past the last.
ClockBound clock_bound(const Ticks& ticks, const Positions& stratum_ends,
                       const std::vector<double>& thresholds);

}  // namespace storedinfo
