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
Tick count_ticks(const Windows& windows);

// A stretch of time in one state. It starts after the piece before, and includes its end.
struct Piece {
  Tick end;
  std::uint16_t state;
  bool event;      // Whether it ends with an event.
  float rate = 1;  // The events expected in each of its ticks.
};

// Some windows laid end to end from time 0. A piece ends wherever a window does.
using Track = std::vector<Piece>;

// Calls `visit(a, b, length, event)` for each stretch from `begin` to the end of `second` in which
// neither track changes. `event` says that the stretch ends with an event of the first track.
template <typename Visit>
void overlap(const Piece* first, const Track& second, Tick begin, Visit visit) {
  const Piece* other = second.data();
  for (const Tick end = second.back().end; begin < end;) {
    const Tick stop = std::min(first->end, other->end);
    const bool first_ends = first->end == stop;
    visit(*first, *other, stop - begin, (static_cast<int>(first_ends) & first->event) != 0);
    first += static_cast<int>(first_ends);
    other += static_cast<int>(other->end == stop);
    begin = stop;
  }
}

// The piece that holds the tick after `time`.
inline const Piece* piece_after(const Track& track, Tick time) {
  return &*std::partition_point(track.begin(), track.end(),
                                [time](const Piece& piece) { return piece.end <= time; });
}

// A train's age is the time since its last event. An event is not yet past at its own instant.
// Each bin of age includes its upper edge. The last has no edge, and also holds the time before the
// train's first event in a session.
using AgeEdges = std::vector<Tick>;

// Adds to `track` the bins of age through one window, whose time on the track starts at `start`.
// With a `depth` of 2, the age is that of the event before the last, and so on.
void trace(const Tick* first, const Tick* last, const AgeEdges& edges, const Window& window,
           Tick start, Track& track, std::size_t depth = 1);

// The same for all of some windows.
Track trace(const Train& train, const AgeEdges& edges, const Windows& windows,
            std::size_t depth = 1);

}  // namespace storedinfo
