#pragma once

#include "binning/binner.h"
#include "support/random.h"

namespace storedinfo {

// Each kind of surrogate writes a new series to `out`, which must start as a copy of the codes.

// Shuffles the values within each session's windows of `window` events. Gaps stay where they are.
class Shuffler {
 public:
  Shuffler(const Codes& codes, std::size_t window);
  void draw(Random& random, Code* out, Workers& workers) const;

 private:
  struct Run {
    Count begin;
    Count end;
  };
  std::vector<Code> values_;  // Without the gaps.
  Positions window_ends_;     // In `values_`.
  std::vector<Run> runs_;     // The stretches of the series between gaps; none if it has no gap.
};

// Draws uniformly among the sequences with each session's first code and lag-1 transition counts.
// A gap is one more state.
class ChainSampler {
 public:
  explicit ChainSampler(const Codes& codes);
  void draw(Random& random, Code* out, Workers& workers) const;

 private:
  // A session numbers its states in order of appearance, so a short one costs little.
  struct Session {
    Count begin;
    Count end;
    Count first_state;
    Count states;
    Code last;
  };
  struct State {
    Count first_exit;
    Count exits;
    Code code;
  };

  void order_exits(const Session& session, Code* exits, Random& random, Workers& workers) const;

  std::vector<Session> sessions_;
  std::vector<State> states_;
  std::vector<Code> exits_;  // For each state in turn, the states that followed it.
};

}  // namespace storedinfo
