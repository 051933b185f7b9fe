#include "sequence/iterated.h"

#include <bitset>
#include <cmath>
#include <numeric>

#include "sequence/lag_profile.h"
#include "tables/pairs.h"

namespace storedinfo {
namespace {

using Bins = std::bitset<256>;

std::vector<Bins> reachable_states(const arma::mat& map) {
  std::vector<Bins> reach(map.n_rows);
  for (arma::uword from = 0; from < map.n_rows; ++from) {
    for (arma::uword to = 0; to < map.n_rows; ++to) {
      reach[from][to] = from == to || map(from, to) > 0;
    }
  }
  for (arma::uword via = 0; via < map.n_rows; ++via) {
    for (Bins& states : reach) {
      if (states[via]) states |= reach[via];
    }
  }
  return reach;
}

// Grassmann, Taksar and Heyman's elimination. It never subtracts, and periods do not trouble it.
std::vector<double> stationary(arma::mat map) {
  for (arma::uword last = map.n_rows - 1; last > 0; --last) {
    double leaving = 0;
    for (arma::uword to = 0; to < last; ++to) leaving += map.at(last, to);
    for (arma::uword from = 0; from < last; ++from) map.at(from, last) /= leaving;
    for (arma::uword to = 0; to < last; ++to) {
      for (arma::uword from = 0; from < last; ++from) {
        map.at(from, to) += map.at(from, last) * map.at(last, to);
      }
    }
  }
  std::vector<double> weights(map.n_rows, 1);
  for (arma::uword to = 1; to < map.n_rows; ++to) {
    weights[to] = std::inner_product(weights.data(), &weights[to], map.colptr(to), 0.0);
  }
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= total;
  return weights;
}

// A reducible chain has no one stationary distribution, and every one of them ignores the states
// that it leaves for good, however long the series stayed there. So each closed class keeps its
// observed share, spread as its own stationary distribution, and other states keep theirs.
std::vector<double> starting_distribution(const arma::mat& map, std::vector<double> shares) {
  const std::vector<Bins> reach = reachable_states(map);
  for (arma::uword first = 0; first < map.n_rows; ++first) {
    std::vector<arma::uword> members;
    bool closed = true;
    for (arma::uword state = 0; state < map.n_rows; ++state) {
      if (!reach[first][state]) continue;
      members.push_back(state);
      closed = closed && reach[state][first];
    }
    if (!closed || members.front() != first) continue;
    double share = 0;
    for (const arma::uword state : members) share += shares[state];
    const arma::uvec index(members);
    const std::vector<double> within = stationary(map.submat(index, index));
    for (std::size_t i = 0; i < members.size(); ++i) shares[members[i]] = share * within[i];
  }
  return shares;
}

// Eq. 8.
double information(const std::vector<double>& start, const arma::mat& map) {
  double bits = 0;
  for (arma::uword to = 0; to < map.n_cols; ++to) {
    const double* column = map.colptr(to);
    const double arriving = std::inner_product(start.begin(), start.end(), column, 0.0);
    for (arma::uword from = 0; from < map.n_rows; ++from) {
      const double joint = start[from] * column[from];
      if (joint > 0) bits += joint * std::log2(column[from] / arriving);
    }
  }
  return std::max(bits, 0.0);
}

// Rounding would otherwise compound over a long lag, until the rows were no longer distributions.
arma::mat compose(const arma::mat& first, const arma::mat& second) {
  return arma::normalise(first * second, 1, 1);
}

// The share of a table's pairs that start in each bin.
std::vector<double> starting_shares(const Table& counts) {
  const arma::uword bins = counts.n_rows - 1;
  const arma::vec totals =
      arma::conv_to<arma::vec>::from(arma::sum(counts.submat(0, 0, bins - 1, bins - 1), 1));
  return arma::conv_to<std::vector<double>>::from(totals / std::max(arma::accu(totals), 1.0));
}

arma::mat map_of(const Table& counts) {
  const arma::uword bins = counts.n_rows - 1;
  arma::mat map = arma::conv_to<arma::mat>::from(counts.submat(0, 0, bins - 1, bins - 1));
  for (arma::uword from = 0; from < bins; ++from) {
    if (arma::accu(map.row(from)) == 0) map(from, from) = 1;  // It starts no pair, so it stays.
  }
  return arma::normalise(map, 1, 1);
}

}  // namespace

std::vector<Iterated> iterated_profile(const Column& column, const Positions& lags,
                                       Workers& workers) {
  const Codes& codes = column.codes();
  const std::vector<Estimate> observed = lag_profile(column, lags, {}, workers);
  std::vector<Iterated> rows(lags.size());
  for (std::size_t i = 0; i < lags.size(); ++i) {
    rows[i] = {kNaN, kNaN, observed[i].plugin, observed[i].pairs, observed[i].pairs_per_cell};
  }
  const Estimate first = lag_profile(column, {1}, {}, workers).front();
  if (first.lack != Lack::kNothing) {
    for (Iterated& row : rows) row.lack = first.lack;
    return rows;
  }
  const Table counts = count_pairs(codes, 1, workers);
  const std::vector<double> shares = starting_shares(counts);
  std::vector<arma::mat> squares{map_of(counts)};  // The map to the powers 1, 2, 4, ...
  const std::vector<double> start = starting_distribution(squares.front(), shares);

  std::vector<std::size_t> order(lags.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](auto a, auto b) { return lags[a] < lags[b]; });
  arma::mat power = squares.front();
  Count reached = 1;
  for (const std::size_t i : order) {
    for (std::size_t bit = 0, steps = lags[i] - reached; steps > 0; ++bit, steps /= 2) {
      workers.checkpoint();
      if (bit == squares.size()) squares.push_back(compose(squares.back(), squares.back()));
      if (steps % 2 == 1) power = compose(power, squares[bit]);
    }
    reached = lags[i];
    rows[i].bits = information(start, power);
    // The map itself carries the bias of its table, but iteration soon averages that away. Gaps can
    // make the observed pairs start in other bins than the stationary ones would.
    const double bias = lags[i] == 1 ? 0 : observed[i].plugin - observed[i].bits;
    rows[i].with_bias = information(shares, power) + bias;
  }
  return rows;
}

}  // namespace storedinfo
