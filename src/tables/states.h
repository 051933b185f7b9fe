// Joint states of values taken from several series at several offsets.
#pragma once

#include "binning/codes.h"

namespace storedinfo {

// The value of a series some rows before the target's.
struct Term {
  Codes codes;
  Count back;

  // Its values for the targets from `row` on.
  const Code* from(std::size_t row) const { return codes.values + (row - back); }
};

using Terms = std::vector<Term>;

// The values of one series from `first` to `last` rows back.
Terms past_of(const Codes& codes, Count first, Count last);

// How far back the earliest of some terms lies.
std::size_t reach_of(const Terms& terms);

// The number of joint states that they could form.
double possible_states(const Terms& terms);

// Marks a row that has no state, or no stratum.
constexpr Count kNone = std::numeric_limits<Count>::max();

// Numbers the joint states of some terms from 0. With several terms only the states that occur get
// a number, however many there could be.
class States {
 public:
  States(Terms terms, Workers& workers);

  std::size_t count() const { return count_; }
  const Terms& terms() const { return terms_; }

  // The states at some rows of the target, from the terms' reach on. A gap gives kNone.
  void read(std::size_t begin, std::size_t size, Count* out) const;

  // The code that one of the terms has in a state.
  Code code_in(std::size_t state, std::size_t term) const {
    return terms_.size() == 1 ? static_cast<Code>(state) : *terms_[term].from(examples_[state]);
  }

 private:
  void split_by(const Terms& more, Workers& workers);

  Terms terms_;
  std::size_t count_ = 1;
  Positions numbers_;   // By row.
  Positions examples_;  // A row for each state.
};

}  // namespace storedinfo
