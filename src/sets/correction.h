#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "sets/design.h"

namespace storedinfo {

enum class Correction : std::uint8_t { kGraded, kPaper };

// The nats to take off the information of a mean step over `trials` trials.
inline double bias_correction(const Design& design, double mean, double trials, Correction kind) {
  if (design.steps() == 0 || std::isinf(trials)) return 0;
  if (kind == Correction::kGraded && design.steps() * trials > 1) {
    const double from_end = std::round(std::min(mean, design.steps() - mean) * trials);
    if (from_end == 0) return 0.125 / trials;
    if (from_end == 1) return 0.9 / trials;
  }
  return 0.5 / trials;
}

// The most bias, in nats, that is left in one trial's corrected information at or above chance.
inline double remaining_bias(const Design& design, Correction kind) {
  if (design.steps() == 0) return 0;
  if (kind == Correction::kPaper || design.steps() == 1) return 0.5;
  return design.steps() < 4 ? 0.28 : 0.16;
}

}  // namespace storedinfo
