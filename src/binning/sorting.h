// Ranking all the values of a series, in time that grows only as their number.
#pragma once

#include <functional>

#include "binning/series.h"

namespace storedinfo {

struct Ranked {
  double value;
  Count row;
  bool starts_tie;  // Whether it differs from the value before by more than the clock's slack.
};

// A run of the finite values in ascending order. No tie spans two runs.
struct RankedRun {
  Ranked* values;
  std::size_t size;
  std::size_t first_rank;  // From 0.
  std::size_t total;       // The finite values in all the runs.
};

// Calls `use(run)` on each run, perhaps on several threads.
void rank_values(const Series& series, Workers& workers,
                 const std::function<void(const RankedRun&)>& use);

}  // namespace storedinfo
