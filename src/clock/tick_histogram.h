// How a series' values spread over the ticks of its clock, around the edges of its bins.
#pragma once

#include "binning/series.h"

namespace storedinfo {

constexpr std::size_t kMostTicks = 48;
constexpr std::size_t kMostSampled = 32768;

// Shares of the intervals at each tick of a window, and the bins' edges inside it.
struct TickHistogram {
  std::vector<double> shares;
  double below = 0;
  double values = 0;
  std::vector<std::size_t> edges;  // The first tick of each bin but the lowest.
};

// `thresholds` is as in `clock_bound()`. There are no edges if the values are not intervals.
TickHistogram tick_histogram(const Series& series, const std::vector<double>& thresholds);

}  // namespace storedinfo
