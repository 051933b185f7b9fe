// The evidence that values miss their ticks only by errors of timing, and not by real variation
// around a few means.
#pragma once

#include "clock/sample.h"

namespace storedinfo {

// The furthest from its tick, as a share of one, that a value still tells which tick it is.
constexpr double kWidestDeparture = 0.3;

class Departures {
 public:
  // `counts` are values in units of a tick.
  explicit Departures(const Sample& counts);

  // Whether so many different ticks are hit so closely that no chance could do it.
  bool negligible() const;

  // Whether they cancel. An error in one time lengthens an interval as much as it shortens the
  // next.
  bool cancel() const;

  bool cycle() const { return cycle_; }

 private:
  double widest_allowed() const;
  bool running_sum_stays_small() const;
  bool sums_vary_little() const;

  Sample ticks_;
  Sample departures_;
  double widest_ = 0;
  double kinds_ = 0;      // Of ticks.
  bool split_ = false;    // Some tick has several values.
  bool rounded_ = false;  // No tick has many, as it would with jitter.
  bool cycle_ = false;
};

}  // namespace storedinfo
