// The innermost loops of all counting.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace storedinfo {

// Adds 1 for each cell. Neighbouring cells go to different copies of the table, where there are
// copies, so that a run of one value does not wait on one counter.
template <typename Cell, typename Counter>
void increment(const Cell* cells, std::size_t size, const std::array<Counter*, 4>& copies) {
  const auto [first, second, third, fourth] = copies;
  std::size_t i = 0;
  for (; i + 4 <= size; i += 4) {
    ++first[cells[i]];
    ++second[cells[i + 1]];
    ++third[cells[i + 2]];
    ++fourth[cells[i + 3]];
  }
  for (; i < size; ++i) ++first[cells[i]];
}

template <typename Counter, typename Total>
void add_counts(const Counter* counts, std::size_t size, Total* total) {
  for (std::size_t i = 0; i < size; ++i) total[i] += counts[i];
}

// Adds up terms in separate lanes, which the compiler can fill at once. Single precision is ample
// for a standard error, and twice as quick.
template <typename Term>
double sum_terms(std::size_t size, Term term) {
  constexpr std::size_t kLanes = 16;
  double total = 0;
  for (std::size_t i = 0; i < size;) {
    const std::size_t stop = size - i > 16384 ? i + 16384 : size;  // Long sums would lose digits.
    std::array<float, kLanes> lanes{};
    for (; i + kLanes <= stop; i += kLanes) {
#pragma GCC unroll 1
      for (std::size_t lane = 0; lane < kLanes; ++lane) lanes[lane] += term(i + lane);
    }
    std::array<float, 4> four;
    for (std::size_t k = 0; k < 4; ++k)
      four[k] = (lanes[k] + lanes[k + 8]) + (lanes[k + 4] + lanes[k + 12]);
    float sum = (four[0] + four[2]) + (four[1] + four[3]);
    for (; i < stop; ++i) sum += term(i);
    total += sum;
  }
  return total;
}

// The sum of a weight for each cell, over some events: from their counts, or from their cells.
inline double weigh_counts(const std::uint32_t* counts, std::size_t size, const float* weights) {
  // A block's counts fit an int, which converts in one instruction.
  return sum_terms(size, [=](std::size_t i) {
    return static_cast<float>(static_cast<int>(counts[i])) * weights[i];
  });
}

template <typename Cell>
double weigh_cells(const Cell* cells, std::size_t size, const float* weights) {
  return sum_terms(size, [=](std::size_t i) { return weights[cells[i]]; });
}

// The sum of `term(i)` in double precision, in lanes likewise.
template <typename Term>
double sum_exactly(std::size_t size, Term term) {
  constexpr std::size_t kLanes = 16;
  std::array<double, kLanes> lanes{};
  std::size_t i = 0;
  for (; i + kLanes <= size; i += kLanes) {
#pragma GCC unroll 16
    for (std::size_t lane = 0; lane < kLanes; ++lane) lanes[lane] += term(i + lane);
  }
  double total = 0;
  for (; i < size; ++i) total += term(i);
  for (std::size_t lane = 0; lane < kLanes / 4; ++lane) {
    total += (lanes[lane] + lanes[lane + 4]) + (lanes[lane + 8] + lanes[lane + 12]);
  }
  return total;
}

}  // namespace storedinfo
