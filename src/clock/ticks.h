// A group's values, with each tick of their clock as one value.
#pragma once

#include <vector>

#include "binning/series.h"

namespace storedinfo {

class Ticks {
 public:
  // Consecutive sessions that share a clock.
  struct Span {
    std::size_t begin;
    std::size_t end;
    double rate;  // Of its lattice, or 0 if its ticks are known only by rank.
  };

  // `recorded` must outlive the result, which reads it in place if no value has to move.
  Ticks(const Series& recorded, const Positions& session_ends, Workers& workers);
  Ticks(Ticks&&) = default;
  Ticks& operator=(Ticks&&) = default;

  // Values of one tick are equal, to within `series().clock.slack()`.
  const Series& series() const { return series_; }

  // Rows that show no clock are in no span.
  const std::vector<Span>& spans() const { return spans_; }

 private:
  std::vector<double> moved_;
  Series series_;
  std::vector<Span> spans_;
};

}  // namespace storedinfo
