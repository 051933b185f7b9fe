// The tests hold this file to `reference_corrected()` in tests/testthat/helper-sequences.R.
//
// For margins R and C among n pairs, E f(N) = (R C / n) E g(1 + H), where g(c) = f(c) / c and H is
// hypergeometric with margins R - 1 and C - 1 among n - 1. A cell with a small mean sums over H.
// One with a large mean would need thousands of terms, and takes a short series instead.
#include "estimate/null_cells.h"

#include <cmath>

#include "support/count_logs.h"
#include "support/tuned.h"

namespace storedinfo {
namespace {

// From this mean on, kTerms of the series err by less than 1e-10.
constexpr double kLargeMean = 22;
constexpr std::size_t kTerms = 20;

// A term this small, beside a sum of about 1, changes no digit that the tests compare.
constexpr double kNegligible = 1e-13;

// g(1 + h) = 1 + digamma(1 + h) + the sum over k of a(k) / ((h + 1) ... (h + k)), with
// a(k) = -(k - 1) (k - 1)! |G(k)| and G the Gregory coefficients.
constexpr std::array<double, kTerms> series_coefficients() {
  std::array<double, kTerms> gregory{};
  std::array<double, kTerms> coefficients{};
  double factorial = 1;
  for (std::size_t k = 1; k <= kTerms; ++k) {
    double value = 1 / static_cast<double>(k + 1);
    for (std::size_t m = 1; m < k; ++m) value -= gregory[m - 1] / static_cast<double>(k + 1 - m);
    gregory[k - 1] = value;
    coefficients[k - 1] = -static_cast<double>(k - 1) * factorial * value;
    factorial *= static_cast<double>(k);
  }
  return coefficients;
}

// Its asymptotic series, for x of kLargeMean or more.
double digamma(double x) {
  const double w = 1 / (x * x);
  return std::log(x) - 0.5 * x * w - w * (1.0 / 12 - w * (1.0 / 120 - w * (1.0 / 252 - w / 240)));
}

struct Margin {
  double total;
  double pairs;  // In all the rows, or columns, that have this total.
  double digamma;
};

Margin margin_of(double total) { return {total, total, total < kLargeMean ? 0 : digamma(total)}; }

// Bins of equal counts have few distinct totals. Those of 0 and 1 are left out, since f is 0 in all
// their cells.
std::vector<Margin> distinct_margins(Totals totals) {
  Positions sorted(totals.begin(), totals.end());
  std::sort(sorted.begin(), sorted.end());
  std::vector<Margin> margins;
  margins.reserve(sorted.size());
  for (const Count total : sorted) {
    if (!margins.empty() && margins.back().total == total) {
      margins.back().pairs += total;
    } else if (total > 1) {
      margins.push_back(margin_of(total));
    }
  }
  return margins;
}

// Up to terms of the order of P(H = 0), E digamma(1 + H) = digamma(R) + digamma(C) - digamma(n),
// and E 1 / ((H + 1) ... (H + k)) is the kth rising product of n over those of R and C.
double mean_by_series(const Margin& row, const Margin& column, const Margin& whole) {
  static constexpr std::array<double, kTerms> kCoefficients = series_coefficients();
  double sum = 1 + row.digamma + column.digamma - whole.digamma;
  double products = 1;
  for (std::size_t k = 0; k < kTerms; ++k) {
    const auto step = static_cast<double>(k);
    products *= (whole.total + step) / ((row.total + step) * (column.total + step));
    const double term = kCoefficients[k] * products;
    sum += term;
    if (k > 0 && -term < kNegligible) break;  // The first coefficient is 0.
  }
  return sum;
}

// Sums over H for a batch of cells at once, which the compiler spreads over vector lanes.
class SmallCells {
 public:
  explicit SmallCells(double pairs) : pairs_(pairs) {}

  void add(const Margin& row, const Margin& column) {
    rows_[filled_] = row.total;
    columns_[filled_] = column.total;
    weights_[filled_] = row.pairs * column.pairs;
    if (++filled_ == kLanes) flush();
  }

  // R C E g(1 + H), summed over the cells added.
  double sum() {
    if (filled_ > 0) flush();
    return sum_;
  }

 private:
  static constexpr std::size_t kLanes = 8;  // A row of the default table.
  using Lanes = std::array<double, kLanes>;

  // No cell's count, which is 1 + H, has any probability that matters beyond this.
  Count last_count() const {
    constexpr double kDeviations = 7;  // With a few more for the skew, they leave out under 1e-10.
    double mean = 0;
    for (std::size_t i = 0; i < filled_; ++i)
      mean = std::max(mean, rows_[i] * columns_[i] / pairs_);
    return static_cast<Count>(mean + kDeviations * (std::sqrt(mean) + 1));
  }

  // Each count's probability follows from the one before, starting at the least that can occur.
  void flush() {
    const Lanes means = tuned([rows = rows_, columns = columns_, pairs = pairs_,
                               last = last_count(), &logs = CountLogTable::get()] {
      Lanes probability{};
      Lanes mass{};
      Lanes moment{};
      for (Count count = 1; count <= last; ++count) {
        const double here = count;
        const double g = logs[count].step;
#pragma GCC unroll 1
        for (std::size_t i = 0; i < kLanes; ++i) {
          const double outside = pairs - rows[i] - columns[i] + here;  // In neither margin.
          const double above_least = outside < here - 1 ? outside : here - 1;
          const double own = probability[i] + (above_least == 0 ? 1 : 0);
          mass[i] += own;
          moment[i] += own * g;
          const double ways_back = here * (std::abs(outside) + 1);
          probability[i] = own * ((rows[i] - here) * (columns[i] - here) / ways_back);
        }
      }
      for (std::size_t i = 0; i < kLanes; ++i) moment[i] /= mass[i];
      return moment;
    });
    for (std::size_t i = 0; i < filled_; ++i) sum_ += weights_[i] * means[i];
    filled_ = 0;
  }

  double pairs_;
  Lanes rows_{};
  Lanes columns_{};
  Lanes weights_{};
  std::size_t filled_ = 0;
  double sum_ = 0;
};

}  // namespace

double expected_under_independence(Totals row_totals, Totals column_totals, Count pairs) {
  const Margin whole = margin_of(pairs);
  const std::vector<Margin> columns = distinct_margins(column_totals);
  SmallCells small(pairs);
  double sum = 0;
  for (const Margin& row : distinct_margins(row_totals)) {
    for (const Margin& column : columns) {
      if (row.total * column.total < kLargeMean * whole.total) {
        small.add(row, column);
      } else {
        sum += row.pairs * column.pairs * mean_by_series(row, column, whole);
      }
    }
  }
  return (sum + small.sum()) / whole.total;
}

}  // namespace storedinfo
