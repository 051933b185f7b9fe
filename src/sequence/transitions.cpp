#include "sequence/transitions.h"

#include <cmath>

#include "estimate/tally.h"
#include "tables/pairs.h"

namespace storedinfo {

std::vector<Transition> transitions(const Series& series, const Binned& binned, Count lag,
                                    Workers& workers) {
  const Table counts = count_pairs(binned.codes, lag, workers);
  Margins margins;
  const Tally tally = tally_pairs(counts.memptr(), binned.codes.bins, margins);
  std::vector<double> edges = binned.edges;
  if (std::isinf(edges.front()) || std::isinf(edges.back())) {
    // An open end is shown as far as the values reach.
    const Range range = finite_range(series.on_own_clock(), workers);
    const bool any = range.low <= range.high;
    if (std::isinf(edges.front())) edges.front() = any ? std::min(range.low, edges[1]) : kNaN;
    if (std::isinf(edges.back())) edges.back() = any ? std::max(range.high, edges.end()[-2]) : kNaN;
  }
  const auto share = [](double part, double whole) { return whole > 0 ? part / whole : kNaN; };

  const auto bins = static_cast<Count>(binned.codes.bins);
  std::vector<Transition> cells;
  cells.reserve(binned.codes.bins * bins);
  for (Count from = 0; from < bins; ++from) {
    for (Count to = 0; to < bins; ++to) {
      cells.push_back({from + 1, to + 1, counts(from, to),
                       share(counts(from, to), tally.row_totals.counts[from]),
                       share(tally.column_totals.counts[to], tally.pairs), edges[from],
                       edges[from + 1], edges[to], edges[to + 1], tally.pairs});
    }
  }
  return cells;
}

}  // namespace storedinfo
