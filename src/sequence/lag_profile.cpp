// With nothing given, all the lags are counted together, which is many times quicker than asking a
// Question of each. The tests hold the two routes to the same numbers.
#include "sequence/lag_profile.h"

#include <numeric>

#include "sequence/lag_statistics.h"
#include "support/counts.h"
#include "support/error.h"
#include "tables/pairs.h"

namespace storedinfo {
namespace {

// `counts` has a column for each of `blocks`, or one for them all.
BlockSums weigh_pairs(const Codes& codes, Count lag, const Table& counts, const Positions& blocks,
                      const std::vector<float>& weights) {
  BlockSums sums{};
  tuned([&, by_cell = weights.data()] {
    for (std::size_t block = 0; block < kBlocks; ++block) {
      double& sum = sums[block];
      if (counts.n_cols == kBlocks) {
        sum = weigh_counts(counts.colptr(block), counts.n_rows, by_cell);
      } else {
        visit_pairs(codes, lag, blocks[block], blocks[block + 1],
                    [&](const Cell* cells, std::size_t size, std::size_t /*at*/) {
                      sum += weigh_cells(cells, size, by_cell);
                    });
      }
    }
  });
  return sums;
}

// Adds the strata's parts of each pair's influence.
void weigh_margins(const PairMargins& pieces, const PairMargins::AtLag& counts,
                   const StrataFit& fit, const Positions& blocks, BlockSums& sums) {
  const auto weigh = [](const arma::mat& values, std::size_t piece, const double* weights) {
    return std::inner_product(values.begin_col(piece), values.end_col(piece), weights, 0.0);
  };
  for (std::size_t piece = 0, block = 0; piece < pieces.piece_ends().size(); ++piece) {
    while (pieces.piece_ends()[piece] > blocks[block + 1]) ++block;
    const Count stratum = pieces.stratum_of_piece()[piece];
    sums[block] += weigh(counts.earlier, piece, fit.rows.colptr(stratum)) +
                   weigh(counts.later, piece, fit.columns.colptr(stratum));
  }
}

Estimate estimate_pairs(const Codes& codes, Count lag, const Table& counts, const Positions& blocks,
                        const std::optional<PairMargins>& pieces, Workers& workers) {
  const Table pooled = add_blocks(counts, codes.side());
  std::optional<PairMargins::AtLag> margins;
  if (pieces) margins = pieces->at(codes, lag);
  const FittedMap map(without_gaps(pooled.memptr(), codes), margins ? &margins->strata : nullptr,
                      workers);
  TableSums sums;
  sums.add(map);
  BlockSums by_block{};
  if (map.tally().varies()) {
    std::vector<float> influences(pooled.n_elem);
    map.influences(sums.mean_influence(), influences.data());
    by_block = weigh_pairs(codes, lag, counts, blocks, influences);
    if (map.fit()) weigh_margins(*pieces, *margins, *map.fit(), blocks, by_block);
  }
  const auto bins = static_cast<double>(codes.bins);
  const Shape shape{bins, bins, 1, lag, true, codes.has_direction(), codes.by_default};
  return sums.estimate(shape, static_cast<double>(map.strata()), map.covariation().correlation(),
                       by_block);
}

// A rough cost of each lag's fit, in nanoseconds.
double fitting_cost(const Codes& codes) {
  const std::size_t strata = codes.layout->stratum_ends.size();
  return strata > 1 ? 10 * static_cast<double>(strata * codes.bins * codes.bins) : 0;
}

}  // namespace

std::optional<PairMargins> margins_of(const Codes& codes, const Positions& cuts, Workers& workers) {
  const std::size_t strata = codes.layout->stratum_ends.size();
  if (strata == 1) return std::nullopt;
  if (static_cast<double>(strata * codes.bins) > kMostCells) {
    throw storedinfo_error("There are too many sessions for so many bins or symbols.");
  }
  return PairMargins(codes, cuts, workers);
}

void allow_for(const ClockBound& clock, std::size_t lag, Estimate& estimate) {
  if (estimate.lack != Lack::kNothing) return;
  estimate.clock_bound = clock.added(lag, estimate.pairs, estimate.correlation);
  // Even a fine clock hides a trace, which would only clutter the result.
  constexpr double kNegligible = 0.1;  // Of the standard error.
  const double hidden = clock.hidden(lag, estimate.bits, estimate.correlation);
  const double room = estimate.ceiling - std::clamp(estimate.bits, 0.0, estimate.ceiling);
  estimate.clock_loss = hidden > kNegligible * estimate.se ? std::min(hidden, room) : 0;
}

std::vector<Estimate> lag_profile(const Column& column, const Positions& lags, const Known& given,
                                  Workers& workers) {
  const Codes& codes = column.codes();
  std::vector<Estimate> estimates(lags.size());
  if (given.empty()) {
    const Positions blocks = cut_blocks(codes);
    const auto pieces = margins_of(
        codes, {std::upper_bound(blocks.begin(), blocks.end(), 0), blocks.end()}, workers);
    // A table for each block saves a second pass over the pairs, unless the tables are the larger.
    const bool apart = kBlocks * codes.side() * codes.side() <= 3 * codes.size();
    for_each_table(codes, lags, apart ? blocks : one_block(codes), fitting_cost(codes), workers,
                   [&](std::size_t i, const Table& counts) {
                     estimates[i] = estimate_pairs(codes, lags[i], counts, blocks, pieces, workers);
                   });
  } else {
    const auto cost = static_cast<double>(lags.size() < 4 ? 0 : 10 * lags.size() * codes.size());
    workers.run(lags.size(), cost, [&](std::size_t i, std::size_t /*worker*/) {
      estimates[i] = estimate(ask({{codes, lags[i]}}, column, given, workers), workers);
    });
  }
  const ClockBound clock = column.clock();
  for (std::size_t i = 0; i < lags.size(); ++i) allow_for(clock, lags[i], estimates[i]);
  return estimates;
}

std::vector<Statistics> lag_statistics(const Codes& codes, const Positions& lags,
                                       const std::optional<PairMargins>& margins, bool correlations,
                                       Workers& workers) {
  std::vector<Statistics> found(lags.size());
  const auto measure = [&](std::size_t i, const Table& counts) {
    std::optional<Margins> strata;
    if (margins) strata = margins->at(codes, lags[i]).strata;
    const FittedMap map(without_gaps(counts.memptr(), codes), strata ? &*strata : nullptr, workers);
    found[i] = {map.gain() / (map.tally().pairs() * kLn2),
                correlations ? map.covariation().correlation() : 0};
  };
  for_each_table(codes, lags, one_block(codes), fitting_cost(codes), workers, measure);
  return found;
}

}  // namespace storedinfo
