#include "sequence/transitions.h"

#include <cmath>

#include "tables/counter.h"

namespace storedinfo {

std::vector<Transition> transitions(const Series& series, const Binned& binned, Count lag,
                                    Workers& workers) {
  const Table counts = count_pairs(binned.codes, lag, workers);
  const Tally tally = tally_of(counts.memptr(), binned.codes.bins);
  std::vector<double> edges = binned.edges;
  if (std::isinf(edges.front())) {
    const Range range = finite_range(series, workers);
    edges.front() = range.low <= range.high ? range.low : kNaN;
    edges.back() = range.low <= range.high ? range.high : kNaN;
  }
  const auto share = [](double part, double whole) { return whole > 0 ? part / whole : kNaN; };

  const auto bins = static_cast<Count>(binned.codes.bins);
  std::vector<Transition> cells;
  cells.reserve(binned.codes.bins * bins);
  for (Count from = 0; from < bins; ++from) {
    for (Count to = 0; to < bins; ++to) {
      cells.push_back({from + 1, to + 1, counts(from, to),
                       share(counts(from, to), tally.row_totals[from]),
                       share(tally.column_totals[to], tally.pairs), edges[from], edges[from + 1],
                       edges[to], edges[to + 1], tally.pairs});
    }
  }
  return cells;
}

}  // namespace storedinfo
