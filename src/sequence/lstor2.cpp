#include "sequence/lstor2.h"

#include <cmath>

#include "support/counts.h"
#include "tables/pairs.h"

namespace storedinfo {
namespace {

double square(double value) { return value * value; }

// The listing's histogram is of the values that start a pair, even if the partner is out of range.
// Only a series with gaps needs it counted, as the table's rows give it otherwise.
using Histogram = std::array<Count, kMostBins + 1>;

void count_bins(const Binned& binned, std::size_t begin, std::size_t end, Histogram& counts) {
  if (binned.left_out.total() == 0) return;
  increment(binned.codes.values + begin, end - begin, counts.data());
}

// Adds the values from `begin` to `end` that lie below and above the range.
void count_outside(const Series& series, const Binned& binned, std::size_t begin, std::size_t end,
                   Lstor2& result) {
  if (binned.left_out.outside == 0) return;
  const double middle = binned.edges.front() / 2 + binned.edges.back() / 2;
  series.read(begin, end, [&](const double* values, std::size_t size, std::size_t at) {
    tuned([&result, values, size, middle, codes = binned.codes.values + at,
           gap = binned.codes.gap()] {
      Count below = 0;
      Count above = 0;
      for (std::size_t i = 0; i < size; ++i) {
        const auto left_out = static_cast<Count>(codes[i] == gap);
        below += left_out & static_cast<Count>(values[i] < middle);
        above += left_out & static_cast<Count>(values[i] > middle);
      }
      result.below += below;
      result.above += above;
    });
  });
}

void add_information(const Table& counts, const Histogram& starts, Lstor2& result) {
  const arma::uword bins = counts.n_rows - 1;
  std::vector<double> row_totals(bins);
  std::vector<double> histogram(bins);
  double in_range = 0;
  for (arma::uword i = 0; i < bins; ++i) {
    for (arma::uword j = 0; j < bins; ++j) row_totals[i] += counts(i, j);
    histogram[i] = std::max<double>(row_totals[i], starts[i]);
    in_range += histogram[i];
    result.pairs += row_totals[i];
  }

  double variance = 0;
  for (arma::uword i = 0; i < bins; ++i) {
    if (row_totals[i] == 0) continue;
    const double p_from = histogram[i] / in_range;
    double row_information = 0;
    for (arma::uword j = 0; j < bins; ++j) {
      if (counts(i, j) == 0 || histogram[j] == 0) continue;
      const double p_to = histogram[j] / in_range;
      const double transition = counts(i, j) / row_totals[i];
      const double local = std::log(transition / p_to);
      row_information += transition * local;
      variance += square(p_from * (local + p_to)) * counts(i, j) / square(row_totals[i]);
    }
    result.info += p_from * row_information / kLn2;
    variance += square(row_information - counts(i, i) / row_totals[i]) * p_from / in_range;
  }
  result.siginfo = std::sqrt(variance) / kLn2;
}

}  // namespace

std::vector<Lstor2> lstor2(const Series& series, const Binned& binned, const Positions& lags,
                           Workers& workers) {
  const auto starts = [&](std::size_t lag) { return series.size - std::min(lag, series.size); };
  const std::size_t shared = starts(*std::max_element(lags.begin(), lags.end()));
  Lstor2 common;
  count_outside(series, binned, 0, shared, common);
  Histogram common_bins{};
  count_bins(binned, 0, shared, common_bins);
  std::vector<Lstor2> results(lags.size(), common);
  const Codes& codes = binned.codes;
  for_each_table(codes, lags, one_block(codes), 0, workers,
                 [&](std::size_t i, const Table& counts) {
                   count_outside(series, binned, shared, starts(lags[i]), results[i]);
                   Histogram bins = common_bins;
                   count_bins(binned, shared, starts(lags[i]), bins);
                   add_information(add_blocks(counts, codes.side()), bins, results[i]);
                 });
  return results;
}

}  // namespace storedinfo
