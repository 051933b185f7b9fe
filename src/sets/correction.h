#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "sets/design.h"

namespace storedinfo {

enum class Correction : std::uint8_t { kGraded, kPaper };

// The paper's correction, in nats: half the mean of a chi-squared with one degree of freedom.
constexpr double kUsualBias = 0.5;
// That fails near the ends of the range. These two gave the least worst bias over many designs,
// which bench/sets-calibration.R measures, as it does the bias that is left.
constexpr double kBiasAtEnd = 0.125;
constexpr double kBiasNextToEnd = 0.9;
constexpr double kLeftWithFewScores = 0.28;
constexpr double kLeftWithManyScores = 0.16;

// The nats to take off the information of a mean step over `trials` trials.
inline double bias_correction(const Design& design, double mean, double trials, Correction kind) {
  if (design.steps() == 0 || std::isinf(trials)) return 0;
  if (kind == Correction::kGraded && design.steps() * trials > 1) {
    const double from_end = std::round(std::min(mean, design.steps() - mean) * trials);
    if (from_end == 0) return kBiasAtEnd / trials;
    if (from_end == 1) return kBiasNextToEnd / trials;
  }
  return kUsualBias / trials;
}

// The most bias, in nats, that is left in one trial's corrected information at or above chance.
inline double remaining_bias(const Design& design, Correction kind) {
  if (design.steps() == 0) return 0;
  if (kind == Correction::kPaper || design.steps() == 1) return kUsualBias;
  return design.steps() < 4 ? kLeftWithFewScores : kLeftWithManyScores;
}

}  // namespace storedinfo
