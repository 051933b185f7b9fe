// A faster way to what `reference_corrected()` in tests/testthat/helper-sequences.R computes in
// nine lines. Read that first: the tests hold this file to it.
//
// For margins R and C among n pairs, E f(N) = (R C / n) E g(1 + H), where g(c) = f(c) / c and H is
// hypergeometric with margins R - 1 and C - 1 among n - 1. Cells with a small or a large mean use
// series whose terms split into a row's part and a column's part, so that all of them together cost
// no more than their margins. Only the cells in between sum over H.
#include "estimate/independence.h"

#include <atomic>
#include <cmath>
#include <functional>
#include <numeric>

#include "support/count_logs.h"
#include "support/tuned.h"

namespace storedinfo {
namespace {

// Outside these means, the two series err by less than 1e-11.
constexpr double kSmallMean = 12;
constexpr double kLargeMean = 24;
constexpr std::size_t kTerms = 16;
using Expansion = std::array<double, kTerms>;

struct Margin {
  double total;
  double pairs;  // In all the rows, or columns, that have this total.
};

std::vector<Margin> distinct_margins(Totals totals) {
  std::vector<Margin> margins;
  margins.reserve(std::min<std::size_t>(totals.size, 256));
  const auto add = [&margins](double total) {
    if (total < 2) return;  // Its cells are 0 or 1, where f is 0.
    if (margins.empty() || margins.back().total != total) margins.push_back({total, 0});
    margins.back().pairs += total;
  };
  // A few totals are sorted by counting those below each, which needs no branch.
  std::array<Count, 16> few;
  if (totals.size > few.size()) {
    Positions many(totals.begin(), totals.end());
    std::sort(many.begin(), many.end());
    std::for_each(many.begin(), many.end(), add);
    return margins;
  }
  for (std::size_t i = 0; i < totals.size; ++i) {
    std::size_t place = 0;
    for (std::size_t j = 0; j < totals.size; ++j) {
      place +=
          (std::uint64_t{totals.counts[j]} << 4U | j) < (std::uint64_t{totals.counts[i]} << 4U | i)
              ? 1
              : 0;
    }
    few[place] = totals.counts[i];
  }
  std::for_each(few.data(), few.data() + totals.size, add);
  return margins;
}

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

// x, x (x + 1), x (x + 1) (x + 2), ...
Expansion rising_products(double x) {
  Expansion products{x};
  for (std::size_t k = 1; k < kTerms; ++k) {
    products[k] = products[k - 1] * (x + static_cast<double>(k));
  }
  return products;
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
  explicit LargeCells(double pairs) : base_(1 - digamma(pairs)), weights_(rising_products(pairs)) {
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
    double sum = pairs_ * (base_ + digamma(row.total)) + digammas_;
    for (const double term : terms) sum += term;
    return row.pairs * sum;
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
  // Both falling products are scaled by the root of n at each step, to keep them in range.
  explicit SmallCells(double pairs) : scale_(1 / std::sqrt(pairs)) {
    static const Products kCoefficients = coefficients();
    weights_ = falling_products(pairs, scale_ * scale_);
    for (std::size_t k = 0; k < kLength; ++k) {
      weights_[k] = weights_[k] == 0 ? 0 : kCoefficients[k] / weights_[k];
    }
  }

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
    return std::inner_product(terms_.begin(), terms_.end(), weights_.begin(), 0.0);
  }

 private:
  static constexpr std::size_t kLength = 52;
  using Products = std::array<double, kLength>;

  // (x - 1), (x - 1) (x - 2), ..., each factor times `scale`. Four running products, each of which
  // takes four factors a step, fill the vector lanes.
  static Products falling_products(double x, double scale) {
    Products factors;
    for (int k = 0; k < static_cast<int>(kLength); ++k) factors[k] = (x - (k + 1)) * scale;
    Products products;
    std::partial_sum(factors.data(), &factors[4], products.data(), std::multiplies<>());
    for (std::size_t k = 4; k < kLength; ++k) {
      products[k] =
          products[k - 4] * ((factors[k - 3] * factors[k - 2]) * (factors[k - 1] * factors[k]));
    }
    return products;
  }

  // The differences over k!. Differencing g would lose every digit, but the kth difference is also
  // (-1)^(k + 1) times the integral of (1 - exp(-t))^(k + 1) / t^2, here by trapezoids in ln t.
  [[gnu::noinline]] static Products coefficients() {
    constexpr double kStep = 0.125;
    Products values{};
    for (int node = 320; node >= -320; --node) {
      const double t = std::exp(node * kStep);
      const double rise = -std::expm1(-t);
      double term = -kStep * rise / t;
      for (std::size_t k = 0; k < kLength && std::abs(term) > 1e-200; ++k) {
        values[k] += term *= -rise;
      }
    }
    double factorial = 1;
    for (std::size_t k = 0; k < kLength; ++k) values[k] /= factorial *= static_cast<double>(k + 1);
    return values;
  }

  double scale_;
  Products weights_{};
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
    Lanes others{};
    Lanes scale{};
    Lanes denominator{};
    Lanes mass{};
    Lanes moment{};
    for (std::size_t lane = 0; lane < lanes; ++lane) {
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
  Lanes fewer_{};
  Lanes more_{};
  Lanes weights_{};
  std::size_t filled_ = 0;
  double sum_ = 0;
};

double sum_over_cells(Totals row_totals, Totals column_totals, Count pairs) {
  const std::vector<Margin> rows = distinct_margins(row_totals);
  const std::vector<Margin> columns = distinct_margins(column_totals);
  return tuned([&rows, &columns, n = static_cast<double>(pairs)] {
    if (rows.empty() || columns.empty()) return 0.0;
    double sum = 0;
    if (rows.back().total * columns.back().total >= kLargeMean * n) {
      // As the rows grow, more of the columns have a large mean.
      LargeCells large(n);
      std::size_t first_large = columns.size();
      for (const Margin& row : rows) {
        while (first_large > 0 && row.total * columns[first_large - 1].total >= kLargeMean * n) {
          large.add_column(columns[--first_large]);
        }
        sum += large.row_sum(row);
      }
    }
    if (rows.front().total * columns.front().total >= kLargeMean * n) return sum / n;
    // As they shrink, more have a small one.
    std::optional<SmallCells> small;
    if (rows.front().total * columns.front().total < kSmallMean * n) small.emplace(n);
    MiddleCells middle(n);
    std::size_t smalls = 0;
    for (auto row = rows.rbegin(); row != rows.rend(); ++row) {
      const auto below = [&](std::size_t column, double mean) {
        return column < columns.size() && row->total * columns[column].total < mean * n;
      };
      while (below(smalls, kSmallMean)) small->add_column(columns[smalls++]);
      if (smalls > 0) small->add_row(*row);
      for (std::size_t i = smalls; below(i, kLargeMean); ++i) middle.add(*row, columns[i]);
    }
    return (sum + middle.sum() + (small ? small->sum() : 0)) / n;
  });
}

// Short sessions and windows meet the same few margins again and again, so each cell's mean is
// kept once found. Threads that find it at once store the same number.
constexpr Count kMostKeptPairs = 256;
constexpr Count kMostKeptTotal = 64;

double sum_of_kept_cells(Totals row_totals, Totals column_totals, Count pairs) {
  using Row = std::array<std::atomic<double>, kMostKeptTotal>;
  static std::array<std::array<Row, kMostKeptTotal>, kMostKeptPairs> kept;  // 0 until found.
  double sum = 0;
  for (const Count& row : row_totals) {
    if (row < 2) continue;
    double own = 0;
    for (const Count& column : column_totals) {
      std::atomic<double>& slot = kept[pairs][row][column];
      double mean = slot.load(std::memory_order_relaxed);
      if (mean == 0 && column >= 2) {
        mean = sum_over_cells({&row, 1}, {&column, 1}, pairs);
        slot.store(mean, std::memory_order_relaxed);
      }
      own += mean;
    }
    sum += own;
  }
  return sum;
}

}  // namespace

double expected_under_independence(Totals row_totals, Totals column_totals, Count pairs) {
  const auto small = [](Totals totals) {
    return totals.size <= 16 && *std::max_element(totals.begin(), totals.end()) < kMostKeptTotal;
  };
  return pairs < kMostKeptPairs && small(row_totals) && small(column_totals)
             ? sum_of_kept_cells(row_totals, column_totals, pairs)
             : sum_over_cells(row_totals, column_totals, pairs);
}

}  // namespace storedinfo
