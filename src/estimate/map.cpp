#include "estimate/map.h"

#include <cmath>

namespace storedinfo {
namespace {

struct Moments {
  double count = 0;
  double sum = 0;
  double squares = 0;

  template <typename Number>
  Moments(const Number* counts, std::size_t size, const Code* classes) {
    for (std::size_t i = 0; i < size; ++i) {
      const double value = classes != nullptr ? classes[i] : static_cast<double>(i);
      count += counts[i];
      sum += counts[i] * value;
      squares += counts[i] * value * value;
    }
  }

  double around_mean() const { return count > 0 ? squares - sum * sum / count : 0; }
};

}  // namespace

void Covariation::operator+=(const Covariation& other) {
  products += other.products;
  source_squares += other.source_squares;
  target_squares += other.target_squares;
}

double Covariation::correlation() const {
  constexpr double kRounding = 1e-9;  // Classes are whole numbers, so real variation is far more.
  const bool varies = std::min(source_squares, target_squares) > kRounding;
  return varies ? products / std::sqrt(source_squares * target_squares) : 0;
}

FittedMap::FittedMap(const TableView& pairs, const Margins* margins, Workers& workers,
                     Rounds rounds)
    : pairs_(pairs), margins_(margins), tally_(pairs) {
  if (margins == nullptr) return;
  strata_ = 0;
  for (arma::uword stratum = 0; stratum < margins->columns.n_cols; ++stratum) {
    strata_ += margins->columns.col(stratum).is_zero() ? 0 : 1;
  }
  if (strata_ < 2 || !tally_.varies()) return;
  arma::mat counts(pairs.rows, pairs.columns, arma::fill::none);
  for (std::size_t column = 0; column < pairs.columns; ++column) {
    std::copy_n(pairs.counts + column * pairs.stride, pairs.rows, counts.colptr(column));
  }
  fit_ = fit_strata(counts, *margins, rounds, workers);
}

double FittedMap::chance(std::size_t row, std::size_t column) const {
  if (fit_) return fit_->chance.at(row, column);
  return static_cast<double>(tally_.row_totals().counts[row]) *
         tally_.column_totals().counts[column] / tally_.pairs();
}

double FittedMap::local(std::size_t row, std::size_t column) const {
  if (pairs_(row, column) == 0) return 0;
  return fit_ ? fit_->map.at(row, column) : std::log(pairs_(row, column) / chance(row, column));
}

// A plain table's influences are its local values with the jackknife's terms in place of the
// logarithms. A fitted map's local values get the same change.
template <typename Number>
void FittedMap::influences(double mean, Number* out) const {
  const CountLogTable& logs = CountLogTable::get();
  const double logs_replaced = fit_ ? 1 : 0;
  const auto term = [&](Count count) {
    const CountLogs own = logs[count];
    return own.influence - logs_replaced * own.log;
  };
  std::vector<double> of_rows(pairs_.rows);
  const double shared = term(tally_.pairs()) - mean;
  for (std::size_t row = 0; row < pairs_.rows; ++row) {
    of_rows[row] = shared - term(tally_.row_totals().counts[row]);
  }
  for (std::size_t column = 0; column < pairs_.columns; ++column, out += pairs_.stride) {
    const double of_column = term(tally_.column_totals().counts[column]);
    for (std::size_t row = 0; row < pairs_.rows; ++row) {
      const double fitted = fit_ ? fit_->map.at(row, column) : 0;
      out[row] = static_cast<Number>(term(pairs_(row, column)) + of_rows[row] - of_column + fitted);
    }
  }
}

template void FittedMap::influences(double mean, float* out) const;
template void FittedMap::influences(double mean, double* out) const;

Covariation FittedMap::covariation(const Code* classes) const {
  Covariation sums;
  if (tally_.pairs() == 0) return sums;
  for (std::size_t column = 1; column < pairs_.columns; ++column) {
    double sum = Moments(pairs_.counts + column * pairs_.stride, pairs_.rows, classes).sum;
    if (fit_) sum -= Moments(fit_->chance.colptr(column), pairs_.rows, classes).sum;
    sums.products += static_cast<double>(column) * sum;
  }
  if (!fit_) {
    const Moments source(tally_.row_totals().counts, pairs_.rows, classes);
    const Moments target(tally_.column_totals().counts, pairs_.columns, nullptr);
    return {sums.products - source.sum * target.sum / source.count, source.around_mean(),
            target.around_mean()};
  }
  for (arma::uword i = 0; i < margins_->rows.n_cols; ++i) {
    sums.source_squares += Moments(margins_->rows.colptr(i), pairs_.rows, classes).around_mean();
    sums.target_squares +=
        Moments(margins_->columns.colptr(i), pairs_.columns, nullptr).around_mean();
  }
  return sums;
}

}  // namespace storedinfo
