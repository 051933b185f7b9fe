// How the time of a pair of trains is cut into windows, each with a level of its own.
#pragma once

#include "cross/tracks.h"

namespace storedinfo {

struct TrainPair {
  const Train* source;
  const Train* target;
  std::vector<const Train*> given;
};

// A session runs from the target's first event to the last event of any of the trains.
struct Watched {
  double events = 0;  // The target's, less the first of each session.
  double ticks = 0;
  Windows windows;  // They leave out each session's last moments.
};

// Windows hold about `events` of the target's, or more if they would hold too few of the source's.
Watched cut_into_windows(const TrainPair& pair, double events);

// The windows in runs that each get a model. Only a record too long for memory has several.
std::vector<Windows> cut_into_parts(const TrainPair& pair, const Windows& windows);

}  // namespace storedinfo
