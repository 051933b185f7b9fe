// Where to cut a train's age, the time since its last event, into bins.
#pragma once

#include "cross/tracks.h"

namespace storedinfo {

// The target's events, and the time spent, at some age or less.
struct AgeTotal {
  Tick age;
  double events;
  double ticks;
};

// How the time in some windows, and the target's events, are spread over a train's age.
class AgeProfile {
 public:
  AgeProfile(const Train& train, const Windows& windows);

  Tick oldest() const { return left_.empty() ? 0 : left_.back(); }

  // The time watched for each of the train's events.
  double mean_interval() const {
    return whole_.ticks /
           static_cast<double>(std::max<std::size_t>(left_.size() - entered_.size(), 1));
  }

  // The target's events in a tick, on average.
  double mean_rate() const { return whole_.events / whole_.ticks; }

  std::vector<AgeTotal> up_to(const AgeEdges& ages) const;

  // Edges of bins that hold equal shares of the target's events.
  AgeEdges edges_by_share(std::size_t bins) const;

  // Edges where the target's rate changes most, for at most `bins` bins. Quantiles would put a
  // sharp onset inside a bin, and a source could then seem to tell what is only the place in it.
  AgeEdges edges_by_rate(std::size_t bins) const;

 private:
  AgeTotal whole_;
  // Ages in ascending order: at the target's events, and where spells of watching began and ended.
  std::vector<Tick> at_events_;
  std::vector<Tick> entered_;
  std::vector<Tick> left_;
};

}  // namespace storedinfo
