#include "sequence/transitions.h"

#include <cmath>

#include "estimate/tally.h"
#include "tables/pairs.h"

namespace storedinfo {
namespace {

// The mean of the finite values in each bin, or NaN if it has none.
std::vector<double> bin_means(const Series& series, const Codes& codes, Workers& workers) {
  // Summing departures from a bin's first value keeps a bin of one repeated value exact.
  struct Sum {
    double first = kNaN;
    double departures = 0;
    double count = 0;
  };
  std::vector<Sum> sums(codes.side());
  series.read(0, series.size, [&](const double* values, std::size_t size, std::size_t position) {
    if (position % (kChunk * kChunk) == 0) workers.checkpoint();
    for (std::size_t i = 0; i < size; ++i) {
      if (!std::isfinite(values[i])) continue;
      Sum& sum = sums[codes.values[position + i]];
      if (sum.count == 0) sum.first = values[i];
      sum.departures += values[i] - sum.first;
      sum.count += 1;
    }
  });
  std::vector<double> means;
  means.reserve(sums.size());
  for (const Sum& sum : sums) means.push_back(sum.first + sum.departures / sum.count);
  return means;
}

// Haberman's adjusted residual. It is NaN if the margins leave the count no freedom.
double adjusted_residual(double count, double row, double column, double pairs) {
  const double expected = row * column / pairs;
  const double variance = expected * (1 - row / pairs) * (1 - column / pairs);
  return variance > 0 ? (count - expected) / std::sqrt(variance) : kNaN;
}

}  // namespace

std::vector<Transition> transitions(const Series& series, const Binned& binned, Count lag,
                                    Workers& workers) {
  const Table counts = count_pairs(binned.codes, lag, workers);
  Margins margins;
  const Tally tally = tally_pairs(counts.memptr(), binned.codes.bins, margins);
  const Series clocked = series.on_own_clock();
  const std::vector<double> means = bin_means(clocked, binned.codes, workers);
  std::vector<double> edges = binned.edges;
  if (std::isinf(edges.front()) || std::isinf(edges.back())) {
    // An open end is shown as far as the values reach.
    const Range range = finite_range(clocked, workers);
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
      const Count count = counts(from, to);
      const double row = tally.row_totals.counts[from];
      const double column = tally.column_totals.counts[to];
      cells.push_back({from + 1, to + 1, count, share(count, row), share(column, tally.pairs),
                       adjusted_residual(count, row, column, tally.pairs), edges[from],
                       edges[from + 1], edges[to], edges[to + 1], means[to], tally.pairs});
    }
  }
  return cells;
}

}  // namespace storedinfo
