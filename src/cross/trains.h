// From one group's log of events to a train for each kind.
#pragma once

#include "cross/tracks.h"

namespace storedinfo {

struct EventLog {
  const double* times;  // They never fall within a session. NaN is a missing time.
  const int* kinds;     // From 1.
  Positions session_ends;
};

struct Trains {
  std::vector<Train> of_kind;
  double ticks_a_second = 1;
};

// `kinds` lists those that are wanted, from 0. Events of one kind at one instant count as one. A
// missing time ends a session, since nothing after it is known to follow what came before.
Trains split_into_trains(const EventLog& log, const std::vector<std::size_t>& kinds);

}  // namespace storedinfo
