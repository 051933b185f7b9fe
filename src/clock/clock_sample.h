// The few values from which a series' clock is found.
#pragma once

#include "binning/series.h"

namespace storedinfo {

// A few runs of consecutive values from across a series.
struct ClockSample {
  static constexpr std::size_t kRuns = 4;
  static constexpr std::size_t kRunLength = 64;

  std::vector<double> values;
  std::vector<std::size_t> run_ends;  // A gap also ends a run.

  void end_run() {
    if (values.size() > (run_ends.empty() ? 0 : run_ends.back())) run_ends.push_back(values.size());
  }
};

ClockSample draw_clock_sample(const Series& series);

// The values less most of their repeats, found quickly by a small hash table.
std::vector<double> thin_out(const std::vector<double>& values);

// The values in ascending order, with one for each set that lies within `tolerance`.
std::vector<double> distinct(std::vector<double> values, double tolerance = 0);

}  // namespace storedinfo
