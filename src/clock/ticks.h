// A group's values, with each tick of their clock as one value.
#pragma once

#include <vector>

#include "binning/series.h"

namespace storedinfo {

class Ticks {
 public:
  // `recorded` must outlive the result, which reads it in place if no value has to move.
  Ticks(const Series& recorded, const Positions& session_ends, Workers& workers);
  Ticks(Ticks&&) = default;
  Ticks& operator=(Ticks&&) = default;

  // Values of one tick are equal, to within `series().clock.slack()`.
  const Series& series() const { return series_; }

 private:
  std::vector<double> moved_;
  Series series_;
};

}  // namespace storedinfo
