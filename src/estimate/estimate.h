// The mean of tables' information, weighted by their pairs, with its uncertainty.
#pragma once

#include "estimate/short_strata.h"
#include "estimate/tally.h"

namespace storedinfo {

// With fewer pairs than the smallest table has cells, there is no estimate.
constexpr std::size_t kFewestPairs = 4;

// The pairs that a question's average table needs. Bins that the user did not choose need one for
// each cell.
double fewest_pairs(const Question& question);

// All in bits, and NaN where there are too few pairs.
struct Estimate {
  double pairs = 0;
  double tables = 0;
  double pairs_per_cell = kNaN;  // In the average table.
  double plugin = kNaN;
  double bits = kNaN;  // The jackknife less its mean under independence.
  double jackknife = kNaN;
  double se = kNaN;
  double entropy = kNaN;            // Of the target, given what is known, by the plain formula.
  double corrected_entropy = kNaN;  // The same by the jackknife.
  double sources = 0;               // The most states of the source in any table.
  double ceiling = kNaN;            // The most that the question's bins could hold.
  double clock_bound = 0;           // What a coarse clock alone could give.
  double leak_bound = 0;  // What the conditions may leave unexplained, for want of finer tables.
  ShortStrata short_strata{};
};

// The variance of the total of `sums`, from batches of `width` neighbours.
double batch_variance(const std::array<double, kBlocks>& sums, std::size_t width);

// Those of the standard error's batches of two blocks. Many tables give at least as many.
constexpr double kDegreesOfFreedom = kBlocks / 2.0 - 1;

// The interval, given Student's quantile at kDegreesOfFreedom.
Range interval(const Estimate& estimate, double quantile);

// How far the shortness of its strata may have moved `bits`, either way.
double short_bound(const Estimate& estimate);

// Takes in tables one by one. Parts that are merged in a fixed order give a fixed result.
class TableMean {
 public:
  void add(const TableScore& table);
  void merge(const TableMean& other);
  Estimate estimate(const Question& question, const TablePlan& plan) const;

  // However sparse the tables are.
  std::pair<double, double> bits_and_se(bool by_blocks) const;

 private:
  double variance(bool by_blocks) const;

  enum Sum : std::uint8_t {
    kTables,
    kPairs,
    kPlugin,
    kCorrected,
    kJackknife,
    kEntropy,
    kCorrectedEntropy,
    kFreeCells,
    kVarying,
    kPairsSquared,
    kCorrectedSquared,
    kPairsByCorrected,
    kBatchesOf1,
    kBatchesOf2,
    kBatchesOf4,
    kSums
  };
  std::array<double, kSums> sums_{};
  double sources_ = 0;
};

// Calls `score(begin, end, means)` on each table's rows, where `means` points to `width` means that
// it adds to. Threads share out the tables if there are many. Returns the merged means.
template <typename Score>
std::vector<TableMean> over_tables(const TablePlan& plan, std::size_t width, double nanoseconds,
                                   Workers& workers, Score score) {
  const std::size_t count = plan.ends.size();
  const std::size_t tasks = std::min<std::size_t>(count, 32);
  std::vector<TableMean> means(tasks * width);
  workers.run(tasks, count < 4 ? 0 : nanoseconds, [&](std::size_t task, std::size_t /*worker*/) {
    const std::size_t first = count * task / tasks;
    for (std::size_t i = first; i < count * (task + 1) / tasks; ++i) {
      if (i > first && (width > 16 || i % 16 == 0)) workers.checkpoint();
      score(begin_of(plan.ends, i), plan.ends[i], &means[task * width]);
    }
  });
  for (std::size_t i = width; i < means.size(); ++i) means[i % width].merge(means[i]);
  means.resize(width);
  return means;
}

}  // namespace storedinfo
