// The state of event trains in continuous time: how long ago their last events were, in bins.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "binning/series.h"

namespace storedinfo {

// Times are whole numbers, so that ties between trains and with the edges of bins are exact.
using Tick = std::int64_t;

// The events of one kind in one group.
struct Train {
  std::vector<Tick> times;   // They rise strictly within each session.
  Positions session_starts;  // With one more entry than there are sessions.

  const Tick* begin(std::size_t session) const { return times.data() + session_starts[session]; }
  const Tick* end(std::size_t session) const { return begin(session + 1); }
};

// The time after `begin`, up to and including `end`, and the target's events in it.
struct Window {
  Count session;
  Tick begin;
  Tick end;
  const Tick* events;
  Count size;

  Tick length() const { return end - begin; }
};

using Windows = std::vector<Window>;

std::size_t count_events(const Windows& windows);

// A stretch of time in one state. It starts after the piece before, and includes its end.
struct Piece {
  Tick end;
  std::uint16_t state;
  bool event;      // Whether it ends with an event.
  float rate = 1;  // The events expected in each of its ticks.
};

// Some windows laid end to end from time 0. A piece ends wherever a window does.
using Track = std::vector<Piece>;

// Calls `visit(end, length, a, b)` for each stretch from `begin` to `end` in which neither track
// changes. Track `b` is read `ahead` ticks later.
template <typename Visit>
void overlap(const Piece* a, const Piece* b, Tick begin, Tick end, Tick ahead, Visit visit) {
  while (begin < end) {
    const Tick a_end = a->end;
    const Tick b_end = b->end - ahead;
    const Tick stop = std::min(std::min(a_end, b_end), end);
    visit(stop, stop - begin, *a, *b);
    a += static_cast<int>(a_end == stop);
    b += static_cast<int>(b_end == stop);
    begin = stop;
  }
}

// The piece that holds the tick after `time`.
inline const Piece* piece_after(const Piece* first, const Piece* last, Tick time) {
  return std::partition_point(first, last,
                              [time](const Piece& piece) { return piece.end <= time; });
}

// A train's age is the time since its last event. An event is not yet past at its own instant.
// Before the train's first event in a session, its age counts as the longest.
class AgeBins {
 public:
  // Each bin includes its upper edge.
  AgeBins(const Train& train, std::vector<Tick> edges) : train_(train), edges_(std::move(edges)) {}

  std::size_t count() const { return edges_.size() + 1; }

  // With a `depth` of 2, the age is that of the event before the last, and so on.
  Track trace(const Windows& windows, std::size_t depth = 1) const;

 private:
  const Train& train_;
  std::vector<Tick> edges_;
};

}  // namespace storedinfo
