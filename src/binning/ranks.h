// Exact order statistics, with no sort. Values are counted in the cells of an even grid, and only
// the few cells that hold a wanted rank are searched.
#pragma once

#include <optional>

#include "binning/classes.h"

namespace storedinfo {

// A value, and the ranks that it and its ties hold.
struct Tie {
  double value;
  std::size_t first;
  std::size_t end;
};

// The values in this range, but for its upper end, are tied with `value`.
inline Range tied_with(double value, const Clock& clock) {
  const double slack = clock.slack(value);
  return {value - slack, value + std::max(slack, std::numeric_limits<double>::denorm_min())};
}

// Values this near are taken as copies of `value`. Any two of them are well within one slack.
inline double copy_slack(double value, const Clock& clock) {
  constexpr double kShareOfSlack = 0.25;
  return kShareOfSlack * clock.slack(value);
}

inline std::size_t count_below(const double* values, std::size_t size, double limit) {
  std::size_t found = 0;
  for (std::size_t i = 0; i < size; ++i) found += values[i] < limit ? 1 : 0;
  return found;
}

// For a session or window: the values are copied in the order of their cells, without allocating.
class ShortRanks {
 public:
  static constexpr std::size_t kLongest = 2 * kChunk;  // The copy fits the first-level cache.
  static constexpr std::size_t kMostCells = kChunk;

  explicit ShortRanks(const Series& series);

  std::size_t finite() const { return ends_[grid_.cells()]; }

  // Writes the tie at each of some ascending ranks.
  void select(const std::size_t* ranks, std::size_t count, Tie* ties);

 private:
  const Clock& clock_;
  Grid grid_;
  std::array<std::uint16_t, kMostCells + 2> ends_;  // In `values_`: 0, and then each cell's end.
  std::array<double, kLongest> values_;
};

// For a long series, which is never copied: one pass counts, and a second collects.
class LongRanks {
 public:
  // Ranks will be wanted for `bins` bins. `room` is null, or has a byte for each value's class.
  LongRanks(const Series& series, std::size_t bins, std::uint8_t* room, Workers& workers);

  std::size_t finite() const { return first_rank_.back(); }
  void select(const std::size_t* ranks, std::size_t count, Tie* ties);

  // The classes, if they were written and are of use.
  std::optional<Classes>& classes() { return classes_; }

 private:
  struct Bucket;

  void count_cells();
  std::vector<Bucket> empty_buckets(const std::size_t* ranks, std::size_t count) const;
  void choose_doubtful(const std::vector<Bucket>& buckets);
  void collect(std::vector<Bucket>& buckets);
  std::size_t size_of(const Bucket& bucket) const;
  void find_in(Bucket& bucket, const std::size_t* ranks, std::size_t count, Tie* ties) const;
  void select_among(std::vector<double>& values, const std::size_t* ranks, std::size_t count,
                    Tie* ties) const;

  const Series& series_;
  Workers& workers_;
  Parts parts_;
  std::vector<double> sample_;
  Grid grid_;
  std::uint8_t* room_;
  std::optional<Classes> classes_;
  std::vector<Count> first_rank_;  // Of each cell, and then the number of finite values.
};

}  // namespace storedinfo
