// The target's rate at each moment, as far as it can be told without the source.
#pragma once

#include "cross/event_strata.h"

namespace storedinfo {

// Each piece has the target's expected rate, and a coarse state that is a row of the table of
// hazards. Its events are the target's.
struct Baseline {
  Track track;
  std::size_t rows;
  double given_gain = 0;  // The log likelihood that the given trains add to a constant rate.
};

// The rate is a product of factors: for the target's age, its earlier intervals, the window, and
// each given train's age and summed effect. A table of all these at once would be nearly empty,
// and with fewer or coarser ones the source would seem to tell what it only shares with them.
Baseline fit_baseline(const TrainPair& pair, const Windows& stratum, Workers& workers);

// The baseline is fitted without the source, so it takes credit for some of the source's effect.
// This is the log likelihood won back by raising the baseline's rate to a power below 1.
double credit_regained(const Baseline& baseline, const Track& source, std::size_t columns);

}  // namespace storedinfo
