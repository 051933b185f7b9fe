// How values spread over the ticks of their clock, around the edges of their bins.
#pragma once

#include "clock/sample.h"
#include "clock/ticks.h"

namespace storedinfo {

// A clock matters only where edges lie within a few ticks of each other, so a window holds them.
constexpr std::size_t kMostTicks = 48;

struct Histogram {
  std::vector<double> shares;      // Of the values, at each tick of the window.
  double below = 0;                // The share below the window.
  double values = 0;               // How many were counted.
  double weight = 0;               // Their share of all that were sampled.
  std::vector<std::size_t> edges;  // The first tick of each bin but the lowest.
  bool cycle = false;              // The ticks repeat exactly, so they were not timed but set.
};

// Values on one clock, with the other arguments of `clock_bound()`.
struct Timed {
  const Series& series;
  const Ticks::Span& span;
  const Positions& stratum_ends;
  const std::vector<double>& thresholds;
};

// Histograms of about `size` of the values, or none if they are no timed intervals. Sessions at
// different rates would pool into a broad one though each is narrow, so only like strata share one.
std::vector<Histogram> histograms_of(const Timed& timed, std::size_t size);

}  // namespace storedinfo
