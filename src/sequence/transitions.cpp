#include "sequence/transitions.h"

#include <cmath>

#include "sequence/lag_statistics.h"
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
    if (position % kRowsPerCheck == 0) workers.checkpoint();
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

// The variance of each cell's count if each stratum's values were independent. With one stratum it
// is that of Haberman's adjusted residual, and with several that of Mantel and Haenszel's test.
arma::mat chance_variances(const arma::mat& rows, const arma::mat& columns) {
  const double pairs = arma::accu(rows);
  arma::mat variances(rows.n_rows, columns.n_rows, arma::fill::zeros);
  for (arma::uword stratum = 0; stratum < rows.n_cols; ++stratum) {
    const double size = arma::accu(rows.col(stratum));
    if (size < 2) continue;
    const arma::vec of_rows = rows.col(stratum) % (1 - rows.col(stratum) / size);
    const arma::vec of_columns = columns.col(stratum) % (1 - columns.col(stratum) / size);
    for (arma::uword to = 0; to < columns.n_rows; ++to) {
      variances.col(to) += of_rows * (of_columns[to] / (size - 1) * (pairs - 1) / pairs);
    }
  }
  return variances;
}

}  // namespace

std::vector<Transition> transitions(const Column& series, Count lag, Workers& workers) {
  const Binned& binned = series.binned();
  const Table counts = count_pairs(binned.codes, lag, workers);
  const Margins margins = PairMargins(binned.codes, {}, workers).at(binned.codes, lag).strata;
  const FittedMap map(without_gaps(counts.memptr(), binned.codes), &margins, workers);
  const arma::mat variances = chance_variances(margins.rows, margins.columns);
  const Tally& tally = map.tally();
  const Series& clocked = series.series();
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
      const double expected = map.chance(from, to);
      // The margins may leave the count no freedom.
      const double residual = share(count - expected, std::sqrt(variances.at(from, to)));
      cells.push_back({from + 1, to + 1, count, share(count, tally.row_totals().counts[from]),
                       share(tally.column_totals().counts[to], tally.pairs()), expected, residual,
                       edges[from], edges[from + 1], edges[to], edges[to + 1], means[to],
                       tally.pairs()});
    }
  }
  return cells;
}

}  // namespace storedinfo
