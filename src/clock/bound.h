// What a coarse clock alone can store.
//
// A reading that comes late lengthens one interval and shortens the next, so independent intervals
// look dependent when a tick is about as wide as their spread. No estimator undoes that, but it can
// be bounded.
#pragma once

#include "clock/ticks.h"

namespace storedinfo {

struct ClockBound {
  double bits = 0;         // At lag 1.
  double persistence = 0;  // The share of it that survives each further lag.

  // Each `correlation` is that of the classes at the lag, within sessions. Each result is in bits,
  // and is 0 if it is too small to matter.

  // What the clock alone could give.
  double added(std::size_t lag, double pairs, double correlation) const;

  // The real memory that the clock may have hidden, where `recorded` bits were found.
  double hidden(std::size_t lag, double recorded, double correlation) const;

  // What a series with one step of memory could show beyond a chain that keeps its lag 1.
  double beyond_chain(std::size_t lag, double pairs, double lag_one_correlation) const;
};

// Twice what independent intervals would store if they gave this series' histogram on its clock.
// `thresholds` holds the lowest value of each bin, and then the lowest past the last.
ClockBound clock_bound(const Series& series, const std::vector<double>& thresholds);
inline ClockBound clock_bound(const Ticks& ticks, const std::vector<double>& thresholds) {
  return clock_bound(ticks.series(), thresholds);
}

// The correlation of neighbouring codes, summed over strata. A clock can only make it negative, so
// it explains nothing of a series in which long follows long.
struct Association {
  double sum = 0;  // Of each stratum's correlation times its pairs.
  double pairs = 0;

  void operator+=(const Association& other) {
    sum += other.sum;
    pairs += other.pairs;
  }
  bool clearly_positive() const { return sum > 3 * std::sqrt(pairs); }
};

Association neighbours_association(const std::uint8_t* codes, std::size_t size, std::uint8_t gap);

}  // namespace storedinfo
