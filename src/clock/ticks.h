// A group's values, with each tick of their clock as one value.
//
// Values lie on an evenly spaced lattice, or else their tied levels count as successive ticks.
// Nearby values are one tick if their departures from it cancel, as errors of timing do.
#pragma once

#include "clock/ranks.h"

namespace storedinfo {

// Where the ticks lie: on a lattice, or else at these levels, or nowhere.
struct Reading {
  Clock clock{};
  Levels levels{};

  bool ticks() const { return clock.ticks() || !levels.empty(); }

  // A value in ticks. One between two levels counts as the higher.
  double count(double value) const {
    if (levels.empty() || is_gap(value)) return value * clock.rate;
    return value < levels.front().low ? -1 : static_cast<double>(rank_of(value, levels));
  }
};

class Ticks {
 public:
  // Consecutive sessions that are read alike.
  struct Span {
    std::size_t begin;
    std::size_t end;
    Reading reading;
  };

  // `recorded` must outlive the result, which reads it in place if no value has to move.
  Ticks(const Series& recorded, const Positions& session_ends, Workers& workers);
  Ticks(Ticks&&) = default;
  Ticks& operator=(Ticks&&) = default;

  // Values of one tick are equal, to within `series().clock.slack()`.
  const Series& series() const { return series_; }

  const std::vector<Span>& spans() const { return spans_; }

 private:
  std::vector<double> moved_;
  Series series_;
  std::vector<Span> spans_;
};

}  // namespace storedinfo
