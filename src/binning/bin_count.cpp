#include "binning/bin_count.h"

#include <cmath>

#include "tables/counter.h"

namespace storedinfo {
namespace {

constexpr double kPairsPerCell = 10;

// One bin that holds every value in the rule's range.
BinRule single_bin(const BinRule& rule) {
  if (!rule.breaks.empty()) return {rule.kind, 1, rule.breaks};
  if (rule.kind == BinRule::Kind::kLog) return {rule.kind, 1, {}};
  constexpr double kLargest = std::numeric_limits<double>::max();
  return {BinRule::Kind::kAt, 1, {-kLargest, kLargest}};
}

std::size_t pairs_at(const Codes& codes, std::size_t lag) {
  return tuned([&codes, lag] {
    Count pairs = 0;
    visit_pairs(codes, lag, 0, codes.size, [&](const Cell* cells, std::size_t size, std::size_t) {
      Cell found = 0;
      for (std::size_t i = 0; i < size; ++i) found += static_cast<Cell>(cells[i] == 0);
      pairs += found;
    });
    return pairs;
  });
}

std::size_t histories_at(const Codes& codes, std::size_t depth) {
  std::size_t histories = 0;
  std::size_t position = 0;
  for (const std::size_t end : codes.session_ends) {
    for (std::size_t unbroken = 0; position < end; ++position) {
      unbroken = codes.values[position] == 0 ? unbroken + 1 : 0;
      histories += static_cast<std::size_t>(unbroken > depth);
    }
  }
  return histories;
}

double pairs_needed(std::size_t bins, std::size_t step, Past past) {
  const auto size = static_cast<double>(bins);
  return kPairsPerCell * (past == Past::kLag ? size * size : std::pow(size, step + 1));
}

}  // namespace

std::size_t supported_bins(const Series& series, const BinRule& rule, const Positions& steps,
                           Past past, std::size_t most, Workers& workers) {
  const std::size_t furthest = *std::max_element(steps.begin(), steps.end());
  // The start of a long series usually has pairs enough, so read on only while it has not.
  for (double length = 2 * pairs_needed(most, furthest, past) + static_cast<double>(furthest);;
       length *= 8) {
    const bool whole = length >= static_cast<double>(series.size);
    const Series head = series.head(whole ? series.size : static_cast<std::size_t>(length));
    const Binned usable = bin_series(head, single_bin(rule), workers);
    std::size_t bins = most;
    std::size_t estimable = 0;
    for (const std::size_t step : steps) {
      workers.checkpoint();
      const std::size_t pairs =
          past == Past::kLag ? pairs_at(usable.codes, step) : histories_at(usable.codes, step);
      if (pairs < kFewestPairs) continue;
      ++estimable;
      while (bins > 2 && static_cast<double>(pairs) <= pairs_needed(bins, step, past)) --bins;
    }
    if (whole) return estimable > 0 ? bins : 0;
    if (bins == most && estimable == steps.size() && most > 2) return bins;
  }
}

}  // namespace storedinfo
