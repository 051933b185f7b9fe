#pragma once

#include <cstddef>
#include <cstdint>

#include "sets/trials.h"
#include "support/random.h"

namespace storedinfo {

// A test starts with a few simulations, and runs the rest only if its p-value may be small.
constexpr std::size_t kFirstSimulations = 199;
constexpr std::size_t kAllSimulations = 1999;
constexpr double kClearlyLargeP = 0.2;

// A stream seeded by the scores, so that the same data always give the same p-value.
inline Random stream_for(const Trials& trials, Rows rows) {
  std::uint64_t seed = 0;
  for (std::size_t row = rows.begin; row < rows.end; ++row) {
    seed = mix_bits(seed + static_cast<std::uint64_t>(trials.correct[row]) + 1);
  }
  return {seed, rows.end - rows.begin};
}

}  // namespace storedinfo
