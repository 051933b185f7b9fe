#include "cross/tracks.h"

namespace storedinfo {

std::size_t count_events(const Windows& windows) {
  std::size_t events = 0;
  for (const Window& window : windows) events += window.size;
  return events;
}

Tick count_ticks(const Windows& windows) {
  Tick ticks = 0;
  for (const Window& window : windows) ticks += window.length();
  return ticks;
}

void trace(const Tick* first, const Tick* last, const AgeEdges& edges, const Window& window,
           Tick start, Track& track, std::size_t depth) {
  const auto oldest = static_cast<std::uint16_t>(edges.size());
  const Tick offset = start - window.begin;
  const Tick* next = std::upper_bound(first, last, window.begin);
  // Filling a piece in place is several times as quick as copying one in.
  const auto add = [&](Tick end, std::uint16_t bin, bool event) {
    Piece& piece = track.emplace_back();
    piece.end = end + offset;
    piece.state = bin;
    piece.event = event;
  };
  for (Tick now = window.begin; now < window.end;) {
    const bool event = next != last && *next <= window.end;
    const Tick stop = event ? *next : window.end;
    std::uint16_t bin = oldest;
    if (static_cast<std::size_t>(next - first) >= depth) {
      const Tick origin = *(next - depth);
      for (bin = 0; bin < oldest && origin + edges[bin] < stop; ++bin) {
        if (origin + edges[bin] > now) add(origin + edges[bin], bin, false);
      }
    }
    add(stop, bin, event);
    next += static_cast<int>(event);
    now = stop;
  }
}

Track trace(const Train& train, const AgeEdges& edges, const Windows& windows, std::size_t depth) {
  Track track;
  for (const Window& window : windows) {
    trace(train.begin(window.session), train.end(window.session), edges, window,
          track.empty() ? 0 : track.back().end, track, depth);
  }
  return track;
}

}  // namespace storedinfo
