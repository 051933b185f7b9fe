#pragma once

#include "binning/codes.h"
#include "support/random.h"

namespace storedinfo {

// Groups share a seed, so that each equals its own separate call, but not their random numbers.
std::uint64_t own_seed(std::uint64_t seed, const Codes& codes);

// Some items, sorted by the set that each is in.
struct Sets {
  // `set_of` numbers each item's set below `count`. Any higher number leaves it out.
  Sets(const Positions& set_of, std::size_t count);

  Positions members;
  Positions ends;  // In `members`.
};

// Shuffles the values within sets of rows. Gaps stay where they are.
class Shuffler {
 public:
  // The sets are the runs of rows that `ends` marks.
  Shuffler(const Codes& codes, const Positions& ends);

  // The sets are those of some matched rows.
  Shuffler(const Codes& codes, const Sets& sets);

  // Writes a new series to `out`, which must start as a copy of the codes.
  void draw(Random& random, Code* out, Workers& workers) const;

 private:
  struct Run {
    Count begin;
    Count end;
  };
  void take(const Codes& codes, Run run);

  std::vector<Code> values_;  // Without the gaps, and with each set that is shuffled together.
  Positions set_ends_;        // In `values_`.
  std::vector<Run> runs_;     // Where `values_` belong; none if they fill the series in order.
};

// A shuffle that Ctrl-C can stop.
template <typename Value>
void shuffle(Value* values, Count size, Random& random, Workers& workers) {
  constexpr Count kStepsPerCheck = kRowsPerCheck;
  for (; size > kStepsPerCheck; size -= kStepsPerCheck) {
    random.shuffle(values, size, size - kStepsPerCheck);
    workers.checkpoint();
  }
  random.shuffle(values, size);
}

}  // namespace storedinfo
