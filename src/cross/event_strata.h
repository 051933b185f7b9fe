// How the time of a pair of trains is cut into windows and strata.
#pragma once

#include "binning/layout.h"
#include "cross/tracks.h"

namespace storedinfo {

// With fewer of the target's events a stratum joins its neighbours, and a group has no estimate.
constexpr std::size_t kFewestEvents = 64;

struct TrainPair {
  const Train* source;
  const Train* target;
  std::vector<const Train*> given;
};

// Each session is watched from the target's first event to the last event of any of the trains.
// `within` counts the target's events.
std::vector<Windows> event_strata(const TrainPair& pair, const Within& within);

}  // namespace storedinfo
