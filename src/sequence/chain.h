#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "support/workers.h"

namespace storedinfo {

// A Markov chain in which each state depends on the one `lag` places before.
struct Chain {
  std::vector<double> start;    // A weight for each state, for the first `lag` places.
  std::vector<double> weights;  // The weights of the states that follow state 1, then state 2...
  std::size_t lag;
};

// Fills `states` with `size` draws, counted from 1. Each set of weights must have a positive sum.
void draw_chain(const Chain& chain, std::uint64_t seed, int* states, std::size_t size,
                Workers& workers);

}  // namespace storedinfo
