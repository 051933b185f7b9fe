#include "cross/tracks.h"

namespace storedinfo {

std::size_t count_events(const Windows& windows) {
  std::size_t events = 0;
  for (const Window& window : windows) events += window.size;
  return events;
}

Track AgeBins::trace(const Windows& windows, std::size_t depth) const {
  Track track;
  const auto oldest = static_cast<std::uint16_t>(edges_.size());
  Tick passed = 0;
  for (const Window& window : windows) {
    const Tick offset = passed - window.begin;
    const Tick* first = train_.begin(window.session);
    const Tick* last = train_.end(window.session);
    const Tick* next = std::upper_bound(first, last, window.begin);
    for (Tick now = window.begin; now < window.end;) {
      const bool event = next != last && *next <= window.end;
      const Tick stop = event ? *next : window.end;
      std::uint16_t bin = oldest;
      if (static_cast<std::size_t>(next - first) >= depth) {
        const Tick origin = *(next - depth);
        for (bin = 0; bin < oldest && origin + edges_[bin] < stop; ++bin) {
          if (origin + edges_[bin] > now)
            track.push_back({origin + edges_[bin] + offset, bin, false});
        }
      }
      track.push_back({stop + offset, bin, event});
      next += static_cast<int>(event);
      now = stop;
    }
    passed += window.length();
  }
  return track;
}

}  // namespace storedinfo
