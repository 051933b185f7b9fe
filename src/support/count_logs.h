#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace storedinfo {

// The functions of a count c that the estimators sum, where f(c) = c (c ln c - (c - 1) ln(c - 1)).
struct CountLogs {
  double log = 0;        // ln c, and 0 at 0
  double step = 0;       // f(c) / c
  double influence = 0;  // f(c) - f(c - 1)
};

// The same functions times c, which add up over a table's cells or margins.
struct CountSums {
  double log = 0;
  double step = 0;
  double influence = 0;
  double occupied = 0;  // 1 for each count that is not 0.

  void operator+=(const CountSums& other) {
    log += other.log;
    step += other.step;
    influence += other.influence;
    occupied += other.occupied;
  }
};

class CountLogTable {
 public:
  static const CountLogTable& get() {
    static const CountLogTable table;
    return table;
  }

  CountLogs operator[](std::uint32_t count) const {
    return count < kSize ? table_[count] : compute(count);
  }

  CountSums weighted(std::uint32_t count) const {
    return count < kSize ? weighted_[count] : weigh(count, compute(count));
  }

  // The sum of `weighted()` over some counts.
  CountSums add_up(const std::uint32_t* counts, std::size_t size) const {
    CountSums sum;
    for (std::size_t i = 0; i < size; ++i) sum += weighted(counts[i]);
    return sum;
  }

 private:
  // It covers the cells of most studies, and is filled in under a millisecond.
  static constexpr std::size_t kSize = 8192;

  [[gnu::noinline]] CountLogTable() {
    for (std::uint32_t count = 1; count < kSize; ++count) {
      table_[count] = compute(count);
      weighted_[count] = weigh(count, table_[count]);
    }
  }

  static CountSums weigh(double count, const CountLogs& logs) {
    return {count * logs.log, count * logs.step, count * logs.influence, 1};
  }

  static double step(double count) {
    return count < 2 ? 0 : std::log(count) - (count - 1) * std::log1p(-1 / count);
  }

  [[gnu::noinline]] static CountLogs compute(double count) {
    const double here = step(count);
    return {std::log(count), here, here + (count - 1) * (here - step(count - 1))};
  }

  std::array<CountLogs, kSize> table_{};
  alignas(sizeof(CountSums)) std::array<CountSums, kSize> weighted_{};
};

}  // namespace storedinfo
