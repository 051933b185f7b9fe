// The target's rate at each moment, as far as it can be told without the source.
#pragma once

#include "cross/event_windows.h"
#include "cross/rate_model.h"

namespace storedinfo {

struct Baseline {
  Track track;        // With the target's events, and its fitted rate.
  RateModel model;    // It has a cell for each piece of the track.
  double given_gain;  // The log likelihood that the given trains add to a constant rate.
};

// The rate is a product of factors: for the window, the target's age, its earlier intervals, and
// each given train's age and summed effect. A table of all these at once would be nearly empty,
// and with fewer or coarser ones the source would seem to tell what it only shares with them.
Baseline fit_baseline(const TrainPair& pair, const Windows& windows, bool one_level,
                      Workers& workers);

}  // namespace storedinfo
