#pragma once

#include "sets/correction.h"
#include "sets/interval.h"
#include "sets/trials.h"
#include "support/workers.h"

namespace storedinfo {

struct SeriesOptions {
  int stage;
  Correction correction;
  double tail;
  // For stage I, the number of each trial's shown and reported set.
  const int* sent;
  const int* received;
};

// In nats a trial.
struct SeriesEstimate {
  double nats;
  double standard_error;
  Interval interval;
  double uncorrected;
  double classes;
};

// Estimates each class of a group's trials, and averages over trials. Within a class the trials
// are sorted by score. `quantile` is Student's, for one fewer degrees of freedom than trials.
SeriesEstimate estimate_series(const Trials& trials, Rows rows, const SeriesOptions& options,
                               double quantile, Workers& workers);

}  // namespace storedinfo
