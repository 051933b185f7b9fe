// The columns of one group, and the flow that each pair and lag asks of them.
#pragma once

#include <optional>

#include "estimate/flow.h"

namespace storedinfo {

// Positions among a group's series, or kinds of event, counted from 0.
struct Pair {
  std::size_t from;
  std::size_t to;
};

// The columns that are in any pair, each binned once.
std::vector<std::optional<Column>> pair_columns(const std::vector<Series>& series,
                                                const Layout& layout,
                                                const std::vector<Pair>& pairs, const BinRule& rule,
                                                Workers& workers);

struct FlowOptions {
  Count history = 0;  // 0 to choose it.
  Count longest_chosen = 0;
  Count source_history = 1;
  std::optional<bool> aligned{};  // Whether sessions are trials on one time course; empty to tell.
};

class FlowColumns {
 public:
  FlowColumns(const std::vector<Series>& series, const Conditions& given, const Layout& layout,
              const std::vector<Pair>& pairs, const BinRule& rule, const FlowOptions& options,
              Workers& workers);

  FlowTerms terms(const Pair& pair, Count lag) const;

  const Column& operator[](std::size_t index) const { return *columns_[index]; }
  bool aligned() const { return aligned_; }

  // Whether a series varies, but is the same in every aligned trial. Its effect then cannot be told
  // from the target's own course.
  bool repeats_itself(std::size_t index) const { return repeats_[index] != 0; }

 private:
  const Conditions& given_;
  FlowOptions options_;
  bool aligned_;
  std::vector<std::optional<Column>> columns_;
  Positions histories_;
  std::vector<Scores> courses_;  // In aligned trials, the mean score at each row's place.
  std::vector<std::uint8_t> repeats_;
};

}  // namespace storedinfo
