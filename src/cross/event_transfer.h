// The flow from one train of events to another: the log likelihood that a model of the target's
// rate gains when a factor for the source's age joins it.
#pragma once

#include "binning/layout.h"
#include "cross/event_windows.h"
#include "cross/source_bins.h"
#include "resample/flow_test.h"

namespace storedinfo {

// The target's events at the source's ages from `shortest` to `longest`. Those expected are what
// the model gives there if the source acts as it does in the reference.
struct AgeResponse : AgeTally {
  Tick shortest;
  Tick longest;
};

// Rates are in bits a second.
struct EventEstimate {
  double events = 0;  // The target's, less the first of each session.
  double seconds = 0;
  bool too_few = false;
  double rate = kNaN;
  double se = kNaN;
  double leak_bound = kNaN;  // What a source could show by merely sharing the given trains' effect.

  // The reference is the quarter of the time when the source's last event is longest past.
  double reference_events = 0;
};

struct EventFlow : EventEstimate {
  std::vector<AgeResponse> response;

  FlowDraws draws;
  double tested = kNaN;  // Their first statistic in the data, less what chance gives it.
};

struct EventOptions {
  Within within;
  Delays delays;
  double ticks_a_second;
};

// `rate` is NaN if the target has too few events, or if the source's age is never in the delays.
EventFlow event_flow(const TrainPair& pair, const EventOptions& options, const SurrogatePlan& plan,
                     Workers& workers);

}  // namespace storedinfo
