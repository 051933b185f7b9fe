// The flow from one train of events to another, from exact exposures.
#pragma once

#include "cross/event_strata.h"
#include "resample/flow_test.h"

namespace storedinfo {

struct EventFlow {
  double events = 0;  // The target's, less the first of each session.
  double ticks = 0;   // The time watched.
  double tables = 0;
  double bits = kNaN;  // These three, and the draws, are totals over that time.
  double se = kNaN;
  double leak_bound = kNaN;  // What a source could show by merely sharing the given trains' effect.

  // The plug-in value. One surrogate rotates the source's state within each window. The other
  // deals the target's events out again, at the rate expected without the source. Both are raised
  // by `leak_bound`.
  FlowDraws draws;
};

EventFlow event_flow(const TrainPair& pair, const std::vector<Windows>& strata,
                     const SurrogatePlan& plan, Workers& workers);

}  // namespace storedinfo
