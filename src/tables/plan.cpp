#include "tables/plan.h"

#include <numeric>

namespace storedinfo {
namespace {

// With this many tables, their spread has as many degrees of freedom as one table's blocks give.
constexpr double kManyTables = kBlocks / 2.0;

std::size_t count_usable(const Codes& codes, std::size_t begin, std::size_t size) {
  return tuned([values = codes.values + begin, size, gap = codes.gap()] {
    Count found = 0;
    for (std::size_t i = 0; i < size; ++i) found += static_cast<Count>(values[i] != gap);
    return found;
  });
}

// The events of each stratum, or simply its rows if even the shortest is sure to stand alone.
Positions stratum_sizes(const Question& question, const Positions& strata, double least) {
  const Layout& layout = question.layout();
  Positions rows(strata.size());
  std::adjacent_difference(strata.begin(), strata.end(), rows.begin());
  std::size_t most_lost = question.span() * (layout.stretch_ends.size() - rows.size() + 1);
  for (const Term& term : question.terms()) most_lost += term.binned->left_out.total();
  const double shortest = *std::min_element(rows.begin(), rows.end());
  const bool sure = shortest - static_cast<double>(most_lost) >= least;
  return sure ? rows : count_events(question, strata);
}

}  // namespace

TablePlan plan_tables(const Question& question) {
  const Positions* differing = question.target->differing_strata;
  const Positions& strata = differing != nullptr ? *differing : question.layout().stratum_ends;
  if (strata.size() == 1) return {strata};
  const double least = std::max(kLeastAlone, question.cells());
  const Positions events = stratum_sizes(question, strata, least);
  TablePlan plan{strata};
  if (differing == nullptr) {
    plan.ends = join_small(strata, events, least, kWellFilled);
  }
  // Tables of unequal size count as fewer equal ones.
  double total = 0;
  double squares = 0;
  std::size_t stratum = 0;
  for (const Count end : plan.ends) {
    double size = 0;
    for (; stratum < strata.size() && strata[stratum] <= end; ++stratum) size += events[stratum];
    total += size;
    squares += size * size;
  }
  plan.by_blocks = total * total <= (kManyTables - 0.5) * squares;
  return plan;
}

Positions cut_blocks(const Binned& binned, std::size_t begin, std::size_t end) {
  const std::size_t size = end - begin;
  const std::size_t gaps = binned.left_out.total();
  const std::size_t usable = gaps == 0 || size == binned.codes.size()
                                 ? size - gaps
                                 : count_usable(binned.codes, begin, size);
  Positions cuts(kBlocks + 1);
  for (std::size_t block = 0; block <= kBlocks; ++block) {
    cuts[block] = static_cast<Count>(begin + size * block / kBlocks);
  }
  if (size - usable < size / kBlocks / 4) return cuts;

  // Each step passes as many values as the block still lacks, so it never overshoots.
  std::size_t position = begin;
  std::size_t passed = 0;
  for (std::size_t block = 1; block < kBlocks; ++block) {
    for (const std::size_t goal = usable * block / kBlocks; passed < goal;) {
      const std::size_t step = goal - passed;
      passed += count_usable(binned.codes, position, step);
      position += step;
    }
    cuts[block] = static_cast<Count>(position);
  }
  return cuts;
}

}  // namespace storedinfo
