#pragma once

#include "binning/codes.h"
#include "support/random.h"

namespace storedinfo {

// Draws uniformly among the sequences that have each stretch's first state and its counts of
// transitions from one state to the next.
//
// A continuous value says more about the next than its bin does, so a chain of bins would forget
// too fast. The states of measurements are therefore narrow slices of the bins. A gap is a state
// that remembers the one before it, so that dependence across a gap is kept too.
class ChainSampler {
 public:
  // `codes` holds the bins of `series`, which is on its clock.
  ChainSampler(const Series& series, const Codes& codes, Workers& workers);

  // Writes a new series to `out`, which must start as a copy of the codes.
  void draw(Random& random, Code* out, Workers& workers) const;

 private:
  // Each stretch has states of its own, numbered in order of appearance.
  struct Stretch {
    Count begin;
    Count end;
    Count first_state;
    Count end_state;
    Count last;  // The state that it ends in.
  };

  // Working space for one draw.
  struct Walk {
    Positions exits;
    Positions chosen_exit;  // By state.
    std::vector<std::uint8_t> in_tree;
  };

  void order_exits(const Stretch& stretch, Walk& walk, Random& random, Workers& workers) const;

  std::vector<Stretch> stretches_;
  std::vector<Code> code_of_;  // By state.
  Positions first_exit_;       // By state, and one more: where its exits start in `exits_`.
  Positions exits_;            // For each state in turn, the states that followed it.
};

}  // namespace storedinfo
