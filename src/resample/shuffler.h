#pragma once

#include "support/random.h"
#include "tables/joint.h"

namespace storedinfo {

// Shuffles the values within the runs of rows that `ends` marks, among the rows that share their
// conditions. Gaps stay where they are.
class Shuffler {
 public:
  Shuffler(const Codes& codes, const Positions& ends, const Terms& given, Workers& workers);

  // Writes a new series to `out`, which must start as a copy of the codes.
  void draw(Random& random, Code* out, Workers& workers) const;

 private:
  struct Run {
    Count begin;
    Count end;
  };
  void take(const Codes& codes, Count position);

  std::vector<Code> values_;  // Without the gaps, and with each set that is shuffled together.
  Positions set_ends_;        // In `values_`.
  std::vector<Run> runs_;     // Where `values_` belong; none if they fill the series in order.
};

// A shuffle that Ctrl-C can stop.
template <typename Value>
void shuffle(Value* values, Count size, Random& random, Workers& workers) {
  constexpr Count kStepsPerCheck = Count{1} << 20U;
  for (; size > kStepsPerCheck; size -= kStepsPerCheck) {
    random.shuffle(values, size, size - kStepsPerCheck);
    workers.checkpoint();
  }
  random.shuffle(values, size);
}

}  // namespace storedinfo
