// The innermost loops of all counting.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace storedinfo {

// Sums are kept in this many lanes, which fill a few vector registers and so wait for nothing.
constexpr std::size_t kSumLanes = 16;

// Adds 1 for each cell.
template <typename Cell, typename Counter>
void increment(const Cell* cells, std::size_t size, Counter* counts) {
#pragma GCC unroll 4
  for (std::size_t i = 0; i < size; ++i) ++counts[cells[i]];
}

template <typename Counter, typename Total>
void add_counts(const Counter* counts, std::size_t size, Total* total) {
  for (std::size_t i = 0; i < size; ++i) total[i] += counts[i];
}

// The sum of `term(i)`, in lanes of type `Number`.
template <typename Number, typename Term>
double sum_in_lanes(std::size_t size, Term term) {
  std::array<Number, kSumLanes> lanes{};
  std::size_t i = 0;
  for (; i + kSumLanes <= size; i += kSumLanes) {
#pragma GCC unroll 16
    for (std::size_t lane = 0; lane < kSumLanes; ++lane) lanes[lane] += term(i + lane);
  }
  Number total = 0;
  for (; i < size; ++i) total += term(i);
  constexpr std::size_t kQuarter = kSumLanes / 4;
  for (std::size_t lane = 0; lane < kQuarter; ++lane) {
    total += (lanes[lane] + lanes[lane + kQuarter]) +
             (lanes[lane + 2 * kQuarter] + lanes[lane + 3 * kQuarter]);
  }
  return total;
}

template <typename Term>
double sum_exactly(std::size_t size, Term term) {
  return sum_in_lanes<double>(size, term);
}

// The sum of a weight for each cell, over some events: from their counts, or from their cells.
// Single precision is ample for a standard error, and twice as quick.
inline double weigh_counts(const std::uint32_t* counts, std::size_t size, const float* weights) {
  // A block's counts fit an int, which converts in one instruction.
  return sum_in_lanes<float>(size, [=](std::size_t i) {
    return static_cast<float>(static_cast<int>(counts[i])) * weights[i];
  });
}

template <typename Cell>
double weigh_cells(const Cell* cells, std::size_t size, const float* weights) {
  return sum_in_lanes<float>(size, [=](std::size_t i) { return weights[cells[i]]; });
}

}  // namespace storedinfo
