// The binned columns of one group, and the question that each pair and lag asks of them.
#pragma once

#include <optional>

#include "tables/joint.h"

namespace storedinfo {

// Positions among a group's series, or kinds of event, counted from 0.
struct Pair {
  std::size_t from;
  std::size_t to;
};

// How many past values are known of the target, and taken from the source. Cross information has
// none of the target and one of the source.
struct Histories {
  Count target = 0;
  Count source = 1;
};

class FlowColumns {
 public:
  // Each series that is in a pair is binned once.
  FlowColumns(const std::vector<Series>& series, const Layout& layout,
              const std::vector<Pair>& pairs, const Histories& histories, const BinRule& rule,
              Workers& workers);

  // A negative lag puts the target first, and so swaps the two roles.
  Question question(Pair pair, int lag, const Terms& given) const;

  LeftOut left_out(const Pair& pair) const;

 private:
  Histories histories_;
  std::vector<std::optional<Binned>> binned_;
  std::vector<std::optional<Binned>> finer_;  // For a target's last value, under the default bins.
};

}  // namespace storedinfo
