// The bins of the source's age, and the target's events in them.
#pragma once

#include "cross/tracks.h"

namespace storedinfo {

// Beyond any age: the ticks of a whole group are fewer.
constexpr Tick kNever = Tick{1} << 52U;

// The ages to look in, with both ends.
struct Delays {
  Tick shortest = 0;
  Tick longest = kNever;
};

// The target's events at some of the source's ages, and how many were expected there.
struct AgeTally {
  double events = 0;
  double expected = 0;

  void operator+=(const AgeTally& other) {
    events += other.events;
    expected += other.expected;
  }

  // The log likelihood gained by giving these ages a rate of their own.
  double gain() const;
};

using AgeTallies = std::vector<AgeTally>;

void add_tallies(const AgeTallies& more, AgeTallies& total);

// Scales what is expected so that its total is that of the events, which it returns.
double match_total(AgeTallies& tallies);

// Bins widen by the root of 2, so that a quick response and a slow one each fill about one. The
// model needs the response's shape too, so it cuts the bins that hold much of the time into steps.
// Bin 0 and step 0 are all the other time: outside the delays, or before the source's first event.
class SourceBins {
 public:
  SourceBins(const Train& source, const Windows& windows, Delays delays);

  // Bin i is the ages above edge i - 1, up to edge i. There are none if no age is in the delays.
  const AgeEdges& edges() const { return edges_; }

  std::size_t steps() const { return bin_of_step_.size(); }

  // The step through one window, from time `start` on, for a source with these events.
  void trace_steps(const Tick* first, const Tick* last, const Window& window, Tick start,
                   Track& track) const;

  AgeTallies by_bin(const AgeTallies& by_step) const;

 private:
  AgeEdges edges_;
  AgeEdges step_edges_;
  std::vector<std::size_t> bin_of_step_{0};
};

}  // namespace storedinfo
