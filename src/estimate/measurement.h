#pragma once

#include "binning/normal_scores.h"

namespace storedinfo {

// The scores of a series some rows before the target's, or their squares.
struct Measurement {
  const float* scores;
  Count back;
  bool squared = false;

  Measurement square() const { return {scores, back, true}; }
};

using Measurements = std::vector<Measurement>;

}  // namespace storedinfo
