#include "estimate/estimate.h"

#include <cmath>

namespace storedinfo {
namespace {

// Below this many pairs a table, even the longer batches can be shorter than a series' memory.
constexpr double kShortSeries = 1024;

// Overlapping pairs bias tables with fewer than this, and a mean of many keeps that bias.
constexpr double kFewestApart = 8;

}  // namespace

double batch_variance(const std::array<double, kBlocks>& sums, std::size_t width) {
  double squares = 0;
  for (std::size_t first = 0; first < kBlocks; first += width) {
    double batch = 0;
    for (std::size_t i = 0; i < width; ++i) batch += sums[first + i];
    squares += batch * batch;
  }
  return squares * kBlocks / static_cast<double>(kBlocks - width);
}

double fewest_pairs(const Question& question) {
  // A few values cannot be merged into fewer bins, so their plain table is always estimated.
  const bool plain = question.source.size() + question.known.size() == 1;
  const auto needs_full_cells = [plain](const Binned* binned) {
    return binned->origin == Binned::Origin::kDefaultBins ||
           (binned->origin == Binned::Origin::kFewValues && !plain);
  };
  const auto of_term = [&](const Term& term) { return needs_full_cells(term.binned); };
  const bool full = needs_full_cells(question.target) ||
                    std::any_of(question.source.begin(), question.source.end(), of_term);
  return std::max<double>(kFewestPairs, full ? question.cells() : 0);
}

void TableMean::add(const TableScore& table) {
  if (table.pairs == 0) return;
  const double corrected = table.capped(table.corrected);
  sums_[kTables] += 1;
  sums_[kPairs] += table.pairs;
  sums_[kPlugin] += table.plugin;
  sums_[kCorrected] += corrected;
  sums_[kJackknife] += table.capped(table.jackknife);
  sums_[kEntropy] += table.entropy;
  sums_[kCorrectedEntropy] += table.corrected_entropy;
  sums_[kPairsSquared] += table.pairs * table.pairs;
  sums_[kCorrectedSquared] += corrected * corrected;
  sums_[kPairsByCorrected] += table.pairs * corrected;
  sources_ = std::max(sources_, table.sources);
  if (!table.varies) return;
  sums_[kVarying] += 1;
  sums_[kFreeCells] += std::max(table.free_cells, 1.0);
  if (!table.block_sums) return;
  sums_[kBatchesOf1] += batch_variance(*table.block_sums, 1);
  sums_[kBatchesOf2] += batch_variance(*table.block_sums, 2);
  sums_[kBatchesOf4] += batch_variance(*table.block_sums, 4);
}

void TableMean::merge(const TableMean& other) {
  for (std::size_t i = 0; i < kSums; ++i) sums_[i] += other.sums_[i];
  sources_ = std::max(sources_, other.sources_);
}

// The variance of the sum of the tables' information. Even independent values give chi-squared
// noise, so it is never less than that.
double TableMean::variance(bool by_blocks) const {
  const double pairs = sums_[kPairs];
  const double chi_squared = sums_[kFreeCells] / 2;
  if (!by_blocks) {
    const double mean = sums_[kCorrected] / pairs;
    const double squares = sums_[kCorrectedSquared] - 2 * mean * sums_[kPairsByCorrected] +
                           mean * mean * sums_[kPairsSquared];
    return std::max(squares / (1 - sums_[kPairsSquared] / (pairs * pairs)), chi_squared);
  }
  // Short batches miss slow dependence and long ones are noisy, so take the larger variance.
  double batches = std::max(sums_[kBatchesOf1], sums_[kBatchesOf2]);
  if (batches > sums_[kBatchesOf1] && pairs < kShortSeries * sums_[kTables]) {
    batches = std::max(batches, sums_[kBatchesOf4]);
  }
  // Influences that are estimated from the table itself hold its chi-squared noise twice over.
  return std::max(batches - chi_squared, chi_squared);
}

std::pair<double, double> TableMean::bits_and_se(bool by_blocks) const {
  const double per_bit = sums_[kPairs] * kLn2;
  return {sums_[kCorrected] / per_bit,
          sums_[kVarying] == 0 ? 0 : std::sqrt(variance(by_blocks)) / per_bit};
}

Estimate TableMean::estimate(const Question& question, const TablePlan& plan) const {
  Estimate estimate;
  estimate.pairs = sums_[kPairs];
  estimate.tables = sums_[kTables];
  estimate.sources = sources_;
  if (estimate.pairs == 0) return estimate;
  const double per_bit = estimate.pairs * kLn2;
  estimate.pairs_per_cell = estimate.pairs / (estimate.tables * question.cells());
  estimate.plugin = sums_[kPlugin] / per_bit;
  if (estimate.pairs < fewest_pairs(question) * estimate.tables) return estimate;
  if (estimate.tables > 1 && estimate.pairs < kFewestApart * estimate.tables) return estimate;

  const double sources = states_used(question.source);
  estimate.ceiling = std::log2(std::min(sources, static_cast<double>(question.target->bins_used)));
  const auto [bits, se] = bits_and_se(plan.by_blocks);
  estimate.bits = std::min(bits, estimate.ceiling);
  estimate.jackknife = sums_[kJackknife] / per_bit;
  estimate.entropy = sums_[kEntropy] / per_bit;
  estimate.corrected_entropy = sums_[kCorrectedEntropy] / per_bit;
  estimate.se = se;
  estimate.clock_bound = question.target->clock_bound.added(question.own_lag(), estimate.pairs, 0);
  if (estimate.se > 0) {
    estimate.short_strata = {question, estimate.bits, estimate.tables, estimate.pairs,
                             estimate.ceiling};
  }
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
  const double artefacts = estimate.clock_bound + estimate.leak_bound;
  const ShortStrata& strata = estimate.short_strata;
  return {std::min(strata.least(least - margin - skew - artefacts), estimate.ceiling),
          std::min(strata.most(most + margin), estimate.ceiling)};
}

double short_bound(const Estimate& estimate) {
  if (std::isnan(estimate.bits)) return 0;
  const double bits = std::max(estimate.bits, 0.0);
  const ShortStrata& strata = estimate.short_strata;
  return std::max(bits - strata.least(bits), std::min(strata.most(bits), estimate.ceiling) - bits);
}

}  // namespace storedinfo
