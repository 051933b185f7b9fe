#include "estimate/estimate.h"

#include <cmath>

#include "estimate/map.h"
#include "tables/strata.h"

namespace storedinfo {
namespace {

// Below this many pairs, even the longer batches can be shorter than a series' memory.
constexpr double kShortSeries = 1024;

// In shorter sessions, the level takes more of the memory than it leaves.
constexpr double kFewestValues = 6;

// Each stratum's margins use up a pair, which inflates the bias. A stratum of one pair adds nothing
// to the gain, so the inflation is never more than in strata of two.
double inflation(double pairs, double strata) {
  return std::min((pairs - 1) / std::max(pairs - strata, 1.0), 2.0);
}

}  // namespace

Estimate Shape::counted(double pairs, double strata) const {
  Estimate estimate;
  estimate.pairs = pairs;
  estimate.strata = strata;
  if (pairs > 0) estimate.pairs_per_cell = pairs / cells();
  const double values = pairs + std::min(pairs, static_cast<double>(span) * strata);
  if (pairs < kFewestPairs) {
    estimate.lack = Lack::kPairs;
  } else if (strata > 1 && span > 0 && values < kFewestValues * strata) {
    estimate.lack = Lack::kShortSessions;
  } else if (needs_sets && pairs < 2 * kSetSize * strata * known_states) {
    estimate.lack = Lack::kUnmatched;
  } else if (needs_full_cells && pairs < cells()) {
    estimate.lack = Lack::kCells;
  }
  return estimate;
}

double Shape::retained(double pairs, double strata) const {
  return own_past ? 1 - 2 * (strata - 1) / (pairs + strata) : 1;
}

void TableSums::add(const FittedMap& map) {
  const Tally& tally = map.tally();
  const double pairs = tally.pairs();
  if (pairs == 0) return;
  tables_ += 1;
  pairs_ += pairs;
  entropy_ += tally.entropy();
  jackknife_entropy_ += tally.jackknife_entropy();
  influence_ += map.influence();
  sources_ = std::max(sources_, tally.rows_used());
  ceiling_ = std::max(ceiling_, tally.ceiling());
  const auto strata = static_cast<double>(map.strata());
  if (!tally.varies() || strata == pairs) return;
  varies_ = true;
  const double scale = inflation(pairs, strata);
  gain_ += map.gain();
  corrected_ += map.gain() - scale * (tally.plugin() - tally.corrected());
  jackknife_ += map.gain() - scale * (tally.plugin() - tally.jackknife());
  noise_ += scale * scale * tally.free_cells() / 2;
}

double batch_variance(const BlockSums& sums, std::size_t width) {
  double squares = 0;
  for (std::size_t first = 0; first < kBlocks; first += width) {
    double batch = 0;
    for (std::size_t i = 0; i < width; ++i) batch += sums[first + i];
    squares += batch * batch;
  }
  return squares * kBlocks / static_cast<double>(kBlocks - width);
}

double TableSums::variance(const BlockSums& blocks) const {
  if (!varies_) return 0;
  const double chi_squared = std::max(noise_, 0.5);
  // Short batches miss slow dependence and long ones are noisy, so take the larger variance.
  const double of_short = batch_variance(blocks, 1);
  double batches = std::max(of_short, batch_variance(blocks, 2));
  if (batches > of_short && pairs_ < kShortSeries) {
    batches = std::max(batches, batch_variance(blocks, 4));
  }
  // Influences that are estimated from the table itself hold its chi-squared noise twice over.
  return std::max(batches - chi_squared, chi_squared);
}

Estimate TableSums::estimate(const Shape& shape, double strata, double correlation,
                             const BlockSums& blocks) const {
  Estimate estimate = shape.counted(pairs_, strata);
  estimate.tables = tables_;
  estimate.sources = sources_;
  if (pairs_ == 0) return estimate;
  const double per_bit = pairs_ * kLn2;
  estimate.plugin = gain_ / per_bit;
  if (estimate.lack != Lack::kNothing) return estimate;

  const double retained = shape.retained(pairs_, strata);
  const double scale = 1 / (per_bit * retained * retained);
  estimate.ceiling = std::log2(std::min(shape.source_states, shape.target_states));
  const double most = std::min(ceiling_ / kLn2, estimate.ceiling);
  estimate.bits = std::min(corrected_ * scale, most);
  estimate.jackknife = std::min(jackknife_ * scale, most);
  estimate.se = std::sqrt(variance(blocks)) * scale;
  if (shape.has_direction) estimate.correlation = std::clamp(correlation / retained, -1.0, 1.0);
  estimate.entropy = entropy_ / per_bit;
  estimate.jackknife_entropy = jackknife_entropy_ / per_bit;
  return estimate;
}

Range interval(const Estimate& estimate, double quantile) {
  if (std::isnan(estimate.bits)) return {kNaN, kNaN};
  // Batches understate the variance of a short series with a long memory. A Gaussian series that
  // stores this much stays correlated for about `memory` events.
  const double memory = 2 * (std::exp2(2 * std::max(estimate.bits, 0.0)) - 1);
  const double widening = std::min(1 + 2 * kBlocks * memory / estimate.pairs, 2.0);
  const double margin = quantile * estimate.se * std::sqrt(widening);
  // Chi-squared noise is skewed, so chance alone reaches further up than its spread suggests.
  const double skew =
      estimate.se > 0 ? std::max(quantile * quantile - 1, 0.0) / (3 * estimate.pairs * kLn2) : 0;
  // In a sparse table the two corrections part, and either may be the nearer, so the interval
  // reaches around both.
  const auto [least, most] = std::minmax(estimate.bits, estimate.jackknife);
  return {std::clamp(least - margin - skew - estimate.clock_bound, 0.0, estimate.ceiling),
          std::clamp(most + margin + estimate.clock_loss, 0.0, estimate.ceiling)};
}

}  // namespace storedinfo
