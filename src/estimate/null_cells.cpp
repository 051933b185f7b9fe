// A faster way to what `reference_corrected()` in tests/testthat/helper-sequences.R computes in
// nine lines. Read that first: the tests hold this file to it.
//
// For margins R and C among n pairs, E f(N) = (R C / n) E g(1 + H), where g(c) = f(c) / c and H is
// hypergeometric with margins R - 1 and C - 1 among n - 1. Cells with a small or a large mean use
// series whose terms split into a row's part and a column's part, so that all of them together cost
// no more than their margins. Only the cells in between sum over H.
#include "estimate/null_cells.h"

#include <cmath>
#include <cstring>

#include "estimate/distinct_margins.h"
#include "support/count_logs.h"
#include "support/tuned.h"

namespace storedinfo {
namespace {

// Outside these means, the two series err by less than 1e-10.
constexpr double kSmallMean = 13;
constexpr double kSmallMeanOfFewBins = 16;  // Their counts vary less, so less cancels.
constexpr std::size_t kFewBins = 8;
constexpr double kLargeMean = 22;
constexpr double kMostPairsForSmall = 0x1p28;  // Beyond it, the products of that series overflow.
constexpr std::size_t kTerms = 20;
using Expansion = std::array<double, kTerms>;

// g(1 + h) = 1 + digamma(1 + h) + the sum over k of a(k) / ((h + 1) ... (h + k)), with
// a(k) = -(k - 1) (k - 1)! |G(k)| and G the Gregory coefficients.
constexpr Expansion series_coefficients() {
  Expansion gregory{};
  Expansion coefficients{};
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

// x, x (x + step), x (x + step) (x + 2 step), ... Four running products, each of which takes four
// factors at a time, fill the vector lanes.
template <std::size_t Length>
[[gnu::always_inline]] inline std::array<double, Length> running_products(double x, double step) {
  using Four [[gnu::vector_size(32)]] = double;
  const double two = x * (x + step);
  const double three = two * (x + 2 * step);
  Four products{x, two, three, three * (x + 3 * step)};
  Four next = x + Four{1, 2, 3, 4} * step;
  std::array<double, Length> all;
  for (std::size_t k = 0; k < Length; k += 4, next += 4 * step) {
    std::memcpy(&all[k], &products, sizeof products);
    const Four outer = next * (next + 3 * step);
    products *= outer * (outer + 2 * step * step);
  }
  return all;
}

Expansion rising_products(double x) { return running_products<kTerms>(x, 1); }

template <std::size_t Length>
double sum_in_lanes(std::array<double, Length>& terms) {
  for (std::size_t k = 4; k < Length; ++k) terms[k] += terms[k - 4];
  return (terms[Length - 4] + terms[Length - 3]) + (terms[Length - 2] + terms[Length - 1]);
}

// For x of kLargeMean or more.
double digamma(double x) {
  const double w = 1 / (x * x);
  return CountLogTable::get()[static_cast<Count>(x)].log - 0.5 * x * w -
         w * (1.0 / 12 - w * (1.0 / 120 - w * (1.0 / 252 - w / 240)));
}

// Up to terms of the order of P(H = 0), E digamma(1 + H) = digamma(R) + digamma(C) - digamma(n),
// and E 1 / ((H + 1) ... (H + k)) is the kth rising product of n over those of R and C.
class LargeCells {
 public:
  [[gnu::always_inline]] explicit LargeCells(double pairs)
      : base_(1 - digamma(pairs)), weights_(rising_products(pairs)) {
    constexpr Expansion kCoefficients = series_coefficients();
    for (std::size_t k = 0; k < kTerms; ++k) weights_[k] *= kCoefficients[k];
  }

  void add_column(const Margin& column) {
    pairs_ += column.pairs;
    digammas_ += column.pairs * digamma(column.total);
    const Expansion products = rising_products(column.total);
    for (std::size_t k = 0; k < kTerms; ++k) terms_[k] += column.pairs * weights_[k] / products[k];
  }

  // R C E g(1 + H), summed over this row's cells in the columns added so far.
  double row_sum(const Margin& row) const {
    if (pairs_ == 0) return 0;
    Expansion terms = rising_products(row.total);
    for (std::size_t k = 0; k < kTerms; ++k) terms[k] = terms_[k] / terms[k];
    return row.pairs * (pairs_ * (base_ + digamma(row.total)) + digammas_ + sum_in_lanes(terms));
  }

 private:
  double base_;
  Expansion weights_;
  double pairs_ = 0;
  double digammas_ = 0;
  Expansion terms_{};
};

// Newton's series: E g(1 + H) is the sum over k of the kth difference of g, times E choose(H, k),
// which is the kth falling product of R - 1 times that of C - 1, over that of n - 1 and k!.
class SmallCells {
 public:
  // Each factor is divided by a power of two near the root of n, to keep the products in range.
  explicit SmallCells(double pairs)
      : pairs_(pairs), scale_(1.0 / (2U << (std::ilogb(pairs) / 2))) {}

  void add_column(const Margin& column) {
    const Products products = falling_products(column.total, scale_);
    for (std::size_t k = 0; k < kLength; ++k) columns_[k] += column.pairs * products[k];
  }

  // Takes in this row's cells in the columns added so far.
  void add_row(const Margin& row) {
    const Products products = falling_products(row.total, scale_);
    for (std::size_t k = 0; k < kLength; ++k) terms_[k] += row.pairs * products[k] * columns_[k];
  }

  // R C E g(1 + H), summed over the cells taken in.
  double sum() const {
    static const Products kCoefficients = coefficients();
    Products terms = falling_products(pairs_, scale_ * scale_);
    // Past n - 1 factors a divisor is 0, but so is its term.
    for (std::size_t k = 0; k < kLength; ++k) {
      terms[k] = terms_[k] * (kCoefficients[k] / (terms[k] + 1e-200));
    }
    return sum_in_lanes(terms);
  }

 private:
  static constexpr std::size_t kLength = 56;
  using Products = std::array<double, kLength>;

  // (x - 1), (x - 1) (x - 2), ..., each factor times `scale`.
  static Products falling_products(double x, double scale) {
    return running_products<kLength>((x - 1) * scale, -scale);
  }

  // The differences over k!. Differencing g would lose every digit, but the kth difference is also
  // (-1)^(k + 1) times the integral of (1 - exp(-t))^(k + 1) / t^2, here by trapezoids in ln t.
  [[gnu::noinline]] static Products coefficients() {
    constexpr double kStep = 0.125;
    Products values{};
    Products lost{};  // Kahan's summation, since the series magnifies any error a millionfold.
    for (int node = 320; node >= -320; --node) {
      const double t = std::exp(node * kStep);
      const double rise = -std::expm1(-t);
      double term = -kStep * rise / t;
      for (std::size_t k = 0; k < kLength && std::abs(term) > 1e-200; ++k) {
        const double addend = (term *= -rise) - lost[k];
        const double sum = values[k] + addend;
        lost[k] = (sum - values[k]) - addend;
        values[k] = sum;
      }
    }
    double factorial = 1;
    for (std::size_t k = 0; k < kLength; ++k) values[k] /= factorial *= static_cast<double>(k + 1);
    return values;
  }

  double pairs_;
  double scale_;
  Products columns_{};
  Products terms_{};
};

// Sums over H for many cells at once, which the compiler spreads over vector lanes.
class MiddleCells {
 public:
  explicit MiddleCells(double pairs) : pairs_(pairs) {}

  void add(const Margin& row, const Margin& column) {
    fewer_[filled_] = std::min(row.total, column.total) - 1;
    more_[filled_] = std::max(row.total, column.total) - 1;
    weights_[filled_] = row.pairs * column.pairs;
    if (++filled_ == kLanes) flush();
  }

  // R C E g(1 + H), summed over the cells added.
  double sum() {
    if (filled_ > 0) flush();
    return sum_;
  }

 private:
  static constexpr std::size_t kLanes = 32;
  using Lanes = std::array<double, kLanes>;

  // The last value of H that carries weight in any lane.
  Count last_value() const {
    double product = 0;
    double fewer = 0;
    for (std::size_t lane = 0; lane < filled_; ++lane) {
      product = std::max(product, fewer_[lane] * more_[lane]);
      fewer = std::max(fewer, fewer_[lane]);
    }
    const double mean = product / (pairs_ - 1);
    return static_cast<Count>(std::min(fewer, mean + 7 * std::sqrt(mean) + 6));
  }

  // Horner's rule on the ratios P(h + 1) / P(h), with their denominators multiplied out. A ratio of
  // zero or infinity then ends H's range with no branch or division.
  void flush() {
    const Count last = last_value();
    const std::size_t lanes = (filled_ + 3) / 4 * 4;
    const CountLogTable& logs = CountLogTable::get();
    for (std::size_t lane = filled_; lane < lanes; ++lane) fewer_[lane] = more_[lane] = 0;
    Lanes others;
    Lanes scale;
    Lanes denominator;
    Lanes mass;
    Lanes moment;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      mass[lane] = moment[lane] = 0;
      others[lane] = pairs_ - 1 - fewer_[lane] - more_[lane];
      scale[lane] = 1 / (std::max(others[lane], 0.0) + last + 1);
      denominator[lane] = 1;
    }
    // Two steps at a time halve the traffic to memory.
    for (Count turns = last / 2 + 1; turns > 0; --turns) {
      const Count value = 2 * turns - 1;
      const std::array<double, 2> g{logs[value + 1].step, logs[value].step};
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        for (std::size_t step = 0; step < 2; ++step) {
          const auto h = static_cast<double>(value - step);
          const double room = fewer_[lane] - h;
          const double numerator = (room > 0 ? room : 0) * (more_[lane] - h) * scale[lane];
          denominator[lane] *= (h + 1) * (others[lane] + (h + 1)) * scale[lane];
          mass[lane] = denominator[lane] + numerator * mass[lane];
          moment[lane] = g[step] * denominator[lane] + numerator * moment[lane];
        }
      }
    }
    for (std::size_t lane = 0; lane < filled_; ++lane) {
      sum_ += weights_[lane] * (moment[lane] / mass[lane]);
    }
    filled_ = 0;
  }

  double pairs_;
  Lanes fewer_;
  Lanes more_;
  Lanes weights_;
  std::size_t filled_ = 0;
  double sum_ = 0;
};

}  // namespace

double expected_under_independence(Totals row_totals, Totals column_totals, Count pairs) {
  return tuned([row_totals, column_totals, pairs] {
    const DistinctMargins rows(row_totals, pairs);
    const DistinctMargins columns(column_totals, pairs);
    if (rows.size() == 0 || columns.size() == 0) return 0.0;
    const auto n = static_cast<double>(pairs);
    double sum = 0;
    if (rows.most() * columns.most() >= kLargeMean * n) {
      // As the rows grow, more of the columns have a large mean.
      LargeCells large(n);
      std::size_t first_large = columns.size();
      for (std::size_t i = 0; i < rows.size(); ++i) {
        while (first_large > 0 &&
               rows[i].total * columns[first_large - 1].total >= kLargeMean * n) {
          large.add_column(columns[--first_large]);
        }
        sum += large.row_sum(rows[i]);
      }
    }
    if (rows.least() * columns.least() >= kLargeMean * n) return sum / n;
    // As they shrink, more have a small one.
    const bool few = std::max(row_totals.size, column_totals.size) <= kFewBins;
    const double small_mean = n >= kMostPairsForSmall ? 0 : few ? kSmallMeanOfFewBins : kSmallMean;
    SmallCells small(n);
    MiddleCells middle(n);
    std::size_t smalls = 0;
    for (std::size_t place = rows.size(); place-- > 0;) {
      const Margin& row = rows[place];
      const auto below = [&](std::size_t column, double mean) {
        return column < columns.size() && row.total * columns[column].total < mean * n;
      };
      while (below(smalls, small_mean)) small.add_column(columns[smalls++]);
      if (smalls > 0) small.add_row(row);
      for (std::size_t i = smalls; below(i, kLargeMean); ++i) middle.add(row, columns[i]);
    }
    return (sum + middle.sum() + (smalls > 0 ? small.sum() : 0)) / n;
  });
}

}  // namespace storedinfo
