#include "estimate/scaling.h"

#include <cmath>
#include <numeric>

#include "support/tuned.h"

namespace storedinfo {
namespace {

// A fit has converged when a round gains less than this many nats a pair.
constexpr double kTolerance = 1e-6;

// Keeps 0 / 0 at 0, where a state does not occur.
constexpr double kTiny = 1e-200;

// Scales each factor so that its `sum` times the factor equals its `count`. It adds about twice
// the log likelihood that this gains to `gained`.
void rescale(const double* __restrict counts, const double* __restrict sums, std::size_t size,
             double* __restrict factors, double* __restrict gained) {
#pragma GCC unroll 2
  for (std::size_t i = 0; i < size; ++i) {
    const double miss = counts[i] - factors[i] * sums[i];
    gained[i] += miss * miss / (counts[i] + kTiny);
    factors[i] = counts[i] / (sums[i] + kTiny);
  }
}

// Adds a multiple of one vector to another. Unrolled further, GCC would not vectorise it.
void add_scaled(const double* __restrict values, double scale, std::size_t size,
                double* __restrict sums) {
#pragma GCC unroll 2
  for (std::size_t i = 0; i < size; ++i) sums[i] += scale * values[i];
}

// Working space, in registers if its size is known when compiling.
template <std::size_t Size>
auto zeros([[maybe_unused]] std::size_t size) {
  if constexpr (Size > 0) {
    return std::array<double, Size>{};
  } else {
    return std::vector<double>(size);
  }
}

class Scaling {
 public:
  // It starts from the fit that would be exact if no pairing were excluded.
  explicit Scaling(const Margins& margins)
      : margins_(margins),
        sizes_(arma::sum(margins.columns, 0)),
        u(margins.rows),
        v(margins.columns),
        map(u.n_rows, v.n_rows, arma::fill::ones) {
    for (arma::uword stratum = 0; stratum < u.n_cols; ++stratum) {
      u.col(stratum) *= 1 / std::max(sizes_[stratum], 1.0);
    }
  }

  // Fits each stratum's u and then its v, and returns about twice the log likelihood gained.
  double fit_margins() {
    const std::size_t own = margins_.own_cells.size();
    const bool square = u.n_rows == v.n_rows && (own == 0 || (own == u.n_rows && on_diagonal()));
    double gained = 0;
    tuned([&] {
      // The default tables' sides, when known in compiling, keep their sums in registers.
      gained = square && u.n_rows == 8   ? sweep<8>()
               : square && u.n_rows == 4 ? sweep<4>()
                                         : sweep<0>();
    });
    return gained;
  }

  // The same for the map.
  double fit_map(const arma::mat& pairs) {
    arma::mat gained(arma::size(map), arma::fill::zeros);
    tuned([&] {
      rescale(pairs.memptr(), pooled.memptr(), map.n_elem, map.memptr(), gained.memptr());
    });
    return arma::accu(gained);
  }

 private:
  bool on_diagonal() const {
    return std::all_of(margins_.own_cells.begin(), margins_.own_cells.end(),
                       [](const Margins::Cell& cell) { return cell.row == cell.column; });
  }

  // The three matrix products of a round are done stratum by stratum, while each is in cache. R's
  // BLAS is no help: the tables are tiny, and it may not be called from threads. A `Side` above 0
  // is that of a square table whose own cells, if it has any, are its diagonal.
  template <std::size_t Side>
  double sweep() {
    const std::size_t height = Side > 0 ? Side : u.n_rows;
    const std::size_t width = Side > 0 ? Side : v.n_rows;
    const std::size_t own = margins_.own_cells.size();
    const auto each_own_cell = [&](auto visit) {
      if (Side > 0 && own == 0) return;
      const std::size_t cells = Side > 0 ? Side : own;
#pragma GCC unroll 2
      for (std::size_t k = 0; k < cells; ++k) {
        Side > 0 ? visit(k, k, k)
                 : visit(k, margins_.own_cells[k].row, margins_.own_cells[k].column);
      }
    };
    auto turned = zeros<Side * Side>(map.n_elem);
    auto products = zeros<Side * Side>(map.n_elem);
    auto row_sums = zeros<Side>(height);
    auto column_sums = zeros<Side>(width);
    auto row_gains = zeros<Side>(height);
    auto column_gains = zeros<Side>(width);
    auto own_map = zeros<Side>(own);
    auto own_products = zeros<Side>(own);
    for (std::size_t i = 0; i < height; ++i) {
      for (std::size_t j = 0; j < width; ++j) turned[i * width + j] = map.at(i, j);
    }
    each_own_cell([&](auto k, auto i, auto j) { own_map[k] = map.at(i, j); });

    for (arma::uword stratum = 0; stratum < u.n_cols; ++stratum) {
      if (sizes_[stratum] == 0) continue;
      double* own_u = u.colptr(stratum);
      double* own_v = v.colptr(stratum);
      const double* out = own == 0 ? nullptr : margins_.excluded.colptr(stratum);

      std::fill(row_sums.begin(), row_sums.end(), 0);
      for (std::size_t j = 0; j < width; ++j) {
        add_scaled(map.memptr() + j * height, own_v[j], height, row_sums.data());
      }
      each_own_cell([&](auto k, auto i, auto j) { row_sums[i] -= out[k] * own_map[k] * own_v[j]; });
      rescale(margins_.rows.colptr(stratum), row_sums.data(), height, own_u, row_gains.data());

      std::fill(column_sums.begin(), column_sums.end(), 0);
      for (std::size_t i = 0; i < height; ++i) {
        add_scaled(&turned[i * width], own_u[i], width, column_sums.data());
      }
      each_own_cell(
          [&](auto k, auto i, auto j) { column_sums[j] -= out[k] * own_map[k] * own_u[i]; });
      rescale(margins_.columns.colptr(stratum), column_sums.data(), width, own_v,
              column_gains.data());

      for (std::size_t j = 0; j < width; ++j) {
        add_scaled(own_u, own_v[j], height, &products[j * height]);
      }
      each_own_cell(
          [&](auto k, auto i, auto j) { own_products[k] += out[k] * own_u[i] * own_v[j]; });
    }
    pooled = arma::mat(products.data(), height, width);
    each_own_cell([&](auto k, auto i, auto j) { pooled.at(i, j) -= own_products[k]; });
    return std::accumulate(row_gains.begin(), row_gains.end(),
                           std::accumulate(column_gains.begin(), column_gains.end(), 0.0));
  }

  const Margins& margins_;
  arma::rowvec sizes_;

 public:
  arma::mat u;
  arma::mat v;
  arma::mat map;
  arma::mat pooled;  // The sum over the strata of u v w.
};

// Writes the logarithm of each `ratio(i)` that has a count, and returns their weighted sum.
template <typename Ratio>
double take_logs(const arma::mat& counts, Ratio ratio, arma::mat& logs) {
  logs.zeros(arma::size(counts));
  double sum = 0;
  for (arma::uword i = 0; i < counts.n_elem; ++i) {
    if (counts[i] > 0) sum += counts[i] * (logs[i] = std::log(ratio(i)));
  }
  return sum;
}

}  // namespace

StrataFit fit_strata(const arma::mat& pairs, const Margins& margins, Rounds rounds,
                     Workers& workers) {
  const double enough = rounds == Rounds::kOne ? kInfinity : 2 * kTolerance * arma::accu(pairs);
  const bool slow = pairs.n_elem * static_cast<std::size_t>(margins.rows.n_cols) > kRowsPerCheck;
  Scaling scaling(margins);
  while (scaling.fit_margins() >= enough) {
    if (slow) workers.checkpoint();
  }
  StrataFit fit{scaling.pooled, {}, {}, {}};
  const arma::mat u = scaling.u;
  const arma::mat v = scaling.v;
  scaling.fit_map(pairs);
  double gained = kInfinity;
  while (gained >= enough) {
    if (slow) workers.checkpoint();
    gained = scaling.fit_margins();
    gained += scaling.fit_map(pairs);
  }
  fit.gain = take_logs(
                 pairs, [&](auto i) { return scaling.map[i]; }, fit.map) +
             take_logs(
                 margins.rows, [&](auto i) { return scaling.u[i] / u[i]; }, fit.rows) +
             take_logs(
                 margins.columns, [&](auto i) { return scaling.v[i] / v[i]; }, fit.columns);
  return fit;
}

}  // namespace storedinfo
