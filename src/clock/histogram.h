// How values spread over the ticks of their clock, around the edges of their bins.
#pragma once

#include <valarray>

#include "clock/ticks.h"

namespace storedinfo {

// A clock matters only where edges lie within a few ticks of each other, so a window holds them.
constexpr std::size_t kMostTicks = 48;

// These show a skirt of a thousandth beside a peak.
constexpr std::size_t kMostSampled = 16384;

struct Histogram {
  std::valarray<double> counts;    // At each tick of the window.
  double below = 0;                // The count below the window.
  double values = 0;               // The count in all.
  std::vector<std::size_t> edges;  // The first tick of each bin but the lowest.

  // Of the ticks in the window that lie from `low` to `high`.
  Moments moments(double low, double high) const;
};

// Histograms of about `size` of a span's values, or none if they are no timed intervals. Sessions
// at different rates would pool into a broad one though each is narrow, so only like strata share
// one. The other arguments are those of `clock_bound()`.
std::vector<Histogram> histograms_of(const Series& series, const Ticks::Span& span,
                                     const Positions& stratum_ends,
                                     const std::vector<double>& thresholds, std::size_t size);

}  // namespace storedinfo
