// Short sessions and windows meet the same few margins again and again, so each of their cells'
// means is kept once found.
#include "estimate/independence.h"

#include <atomic>
#include <mutex>

#include "estimate/null_cells.h"

namespace storedinfo {
namespace {

constexpr Count kMostKeptPairs = 256;
constexpr Count kMostKeptTotal = 64;
constexpr std::size_t kMostKeptColumns = 16;

// The cells with one row total, by their column's total.
class KeptRow {
 public:
  // `wanted` has a bit for each total.
  const double* means(std::uint64_t wanted, Count row, Count pairs) {
    if ((found_.load(std::memory_order_acquire) & wanted) != wanted) find(wanted, row, pairs);
    return means_.data();
  }

 private:
  [[gnu::noinline]] void find(std::uint64_t wanted, Count row, Count pairs) {
    static std::mutex mutex;
    const std::lock_guard<std::mutex> lock(mutex);
    const std::uint64_t lacking = wanted & ~found_;
    for (Count column = 0; column < kMostKeptTotal; ++column) {
      if ((lacking >> column & 1U) != 0) {
        means_[column] = sum_over_cells({&row, 1}, {&column, 1}, pairs);
      }
    }
    found_ |= lacking;
  }

  std::atomic<std::uint64_t> found_{0};
  std::array<double, kMostKeptTotal> means_{};
};

}  // namespace

double expected_under_independence(Totals row_totals, Totals column_totals, Count pairs) {
  if (pairs >= kMostKeptPairs || column_totals.size > kMostKeptColumns) {
    return sum_over_cells(row_totals, column_totals, pairs);
  }
  Count any_bits = 0;
  std::uint64_t wanted = 0;
  for (const Count row : row_totals) any_bits |= row;
  for (const Count column : column_totals) {
    any_bits |= column;
    wanted |= std::uint64_t{1} << (column % kMostKeptTotal);
  }
  if (any_bits >= kMostKeptTotal) return sum_over_cells(row_totals, column_totals, pairs);

  static std::array<std::array<KeptRow, kMostKeptTotal>, kMostKeptPairs> kept;
  const auto add_up = [&](std::size_t columns) {
    double sum = 0;
    for (const Count row : row_totals) {
      const double* means = kept[pairs][row].means(wanted, row, pairs);
      double own = 0;
#pragma GCC unroll 8
      for (std::size_t i = 0; i < columns; ++i) own += means[column_totals.counts[i]];
      sum += own;
    }
    return sum;
  };
  return column_totals.size == kSmallBins ? add_up(kSmallBins) : add_up(column_totals.size);
}

}  // namespace storedinfo
