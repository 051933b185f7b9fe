#pragma once

#include <vector>

#include "sets/interval.h"
#include "sets/stages.h"
#include "support/numbers.h"

namespace storedinfo {

struct GroupOptions {
  int stage;
  Correction correction;
  double tail;
  // For stage I, the number of each trial's shown and reported set.
  const int* sent = nullptr;
  const int* received = nullptr;
};

// In nats a trial.
struct GroupEstimate {
  double nats = kNaN;
  double standard_error = kNaN;
  Interval interval{kNaN, kNaN};
  double uncorrected = kNaN;
  double classes = kNaN;
};

// Estimates each class of a group's trials, and averages over trials. The classes hold consecutive
// rows. `quantile` is Student's, for one fewer degrees of freedom than trials.
GroupEstimate estimate_group(const std::vector<TrialClass>& classes, const GroupOptions& options,
                             double quantile, Workers& workers);

// Stage IV for lists of `items` items: each trial gives its mean over all subsets of that size.
GroupEstimate estimate_rarefied(const Trials& trials, Rows rows, double items,
                                const GroupOptions& options, double quantile, Workers& workers);

}  // namespace storedinfo
