#include "tables/plan.h"

namespace storedinfo {
namespace {

// With this many tables, their spread has as many degrees of freedom as one table's blocks give.
constexpr double kManyTables = kBlocks / 2.0;

std::size_t count_usable(const Codes& codes, std::size_t begin, std::size_t size) {
  return size - count_gaps(codes.values + begin, size, codes.gap());
}

// The longest span at which every table is sure to keep `least` events.
double longest_sure_span(const Question& question, const Positions& ends, double least) {
  Terms gappy = question.terms();
  const auto whole = [](const Term& term) { return term.binned->left_out.total() == 0; };
  gappy.erase(std::remove_if(gappy.begin(), gappy.end(), whole), gappy.end());
  const Count* stretch = question.layout().stretch_ends.data();
  double longest = kInfinity;
  for (std::size_t i = 0; i < ends.size() && longest >= 0; ++i) {
    const std::size_t begin = begin_of(ends, i);
    const std::size_t rows = ends[i] - begin;
    double spare = static_cast<double>(rows) - least;
    for (const Term& term : gappy) {
      spare -= static_cast<double>(rows - count_usable(term.codes(), begin, rows));
    }
    double stretches = 1;
    while (*stretch++ < ends[i]) ++stretches;
    if (spare < longest * stretches) longest = spare / stretches;
  }
  return longest;
}

// The strata that must stay apart, or null. Short ones also do if a source differs between them, if
// a condition has its own edges in each, or if a condition acts differently in each.
const Positions* strata_apart(const Question& question) {
  const Positions* apart = question.target->differences.strata;
  const auto consider = [&](const Term& term) {
    const Positions* strata = term.binned->differences.strata;
    const auto rows = static_cast<double>(question.layout().size);
    if (apart == nullptr && strata != nullptr &&
        rows < kLeastAlone * static_cast<double>(strata->size())) {
      apart = strata;
    }
  };
  for (const Term& term : question.source) consider(term);
  for (const Term& term : question.known) {
    if (term.binned->halved) consider(term);
    if (apart == nullptr && term.back == 0)
      apart = differing_in_a_state(question.target->codes, term.codes());
  }
  return apart;
}

// Tables of unequal size count as fewer equal ones.
bool are_few(const Positions& sizes) {
  double total = 0;
  double squares = 0;
  for (const double size : sizes) {
    total += size;
    squares += size * size;
  }
  return total * total <= (kManyTables - 0.5) * squares;
}

}  // namespace

TablePlan plan_tables(const Question& question) {
  const Positions* differing = strata_apart(question);
  const Positions& strata = differing != nullptr ? *differing : question.layout().stratum_ends;
  if (strata.size() == 1) return {strata, true, kInfinity};
  const double least = differing != nullptr ? 1 : std::max(kLeastAlone, question.cells());
  // Joining by rows comes first, so that lags can share their tables' rows and be counted together.
  TablePlan plan{join_small(strata, rows_of(strata), least, kWellFilled)};
  const double sure = longest_sure_span(question, plan.ends, least);
  if (static_cast<double>(question.span()) <= sure) {
    plan.steady_span = sure;
  } else {
    Positions events = count_events(question, plan.ends);
    if (differing != nullptr) return {strata, are_few(events)};
    if (*std::min_element(events.begin(), events.end()) < least) {
      plan.ends = join_small(plan.ends, events, least, kWellFilled);
      plan.by_blocks = are_few(count_events(question, plan.ends));
      return plan;
    }
  }
  plan.by_blocks = are_few(rows_of(plan.ends));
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
