#include <utility>

#include "binning/edges.h"
#include "binning/marks.h"
#include "binning/ranks.h"
#include "support/counts.h"
#include "support/random.h"

namespace storedinfo {
namespace {

// None of these constants affects the edges, only the speed.

// A sampled value costs a miss of the cache. A few hundred place the grid, and thousands the
// classes.
constexpr std::size_t kSampleOneIn = 512;
constexpr std::size_t kSmallSampleOneIn = 64;
constexpr std::size_t kSmallSample = 256;
constexpr std::size_t kLargestSample = 8192;
constexpr std::size_t kTriesPerSampled = 16;  // A series may be nearly all gaps.

// The wanted cells should hold few values, and all the cells' counts fit the first-level cache.
constexpr std::size_t kCellsPerBin = 64;
constexpr std::size_t kValuesPerCell = 128;
constexpr std::size_t kMostCells = 4096;

// The standard errors by which a sample may misplace an outer edge.
constexpr double kMargin = 3;

// A crowded cell's own grid is laid as if for this many bins, so that it leaves out next to
// nothing.
constexpr std::size_t kBinsInCrowd = 128;

// Up to this many values are searched sooner than a grid is laid for them, or a tie looked for.
constexpr std::size_t kFewValues = 16;

// The classes do not pay if more than one value in this many must be read again.
constexpr std::size_t kMostDoubtsOneIn = 16;

// Another grid pays only if it has at most this share of the values.
constexpr double kMostInCrowd = 7.0 / 8;

// Rough costs of a value in nanoseconds, which decide whether threads are used.
constexpr double kToCount = 0.6;
constexpr double kToSelect = 5;

std::vector<double> draw_sample(const Series& series) {
  const std::size_t least = std::min(series.size / kSmallSampleOneIn, kSmallSample) + 1;
  const std::size_t wanted = std::clamp(series.size / kSampleOneIn, least, kLargestSample);
  std::vector<double> sample;
  sample.reserve(wanted);
  Random random(0, 0);
  for (std::size_t tries = 0; sample.size() < wanted && tries < kTriesPerSampled * wanted;
       ++tries) {
    const double value = series[random.below(static_cast<Count>(series.size))];
    if (std::isfinite(value)) sample.push_back(value);
  }
  return sample;
}

// The grid leaves out most of the two outer bins, since no rank lies there.
Grid lay_grid(std::vector<double>& sample, std::size_t size, std::size_t bins) {
  const double tail = 1 / static_cast<double>(bins);
  const std::size_t cells =
      std::min(std::min(kCellsPerBin * bins, size) + size / kValuesPerCell, kMostCells);
  if (sample.empty()) return {{0, 1}, cells};
  const double expected = tail * static_cast<double>(sample.size());
  const auto trimmed =
      static_cast<std::ptrdiff_t>(std::max(0.0, expected - kMargin * std::sqrt(expected)));
  Range range;
  if (trimmed > 0) {
    std::nth_element(sample.begin(), sample.begin() + trimmed, sample.end());
    range.low = sample[trimmed];
    std::nth_element(sample.begin() + trimmed, sample.end() - trimmed - 1, sample.end());
    range.high = *(sample.end() - trimmed - 1);
  } else {
    const auto extremes = std::minmax_element(sample.begin(), sample.end());
    range = {*extremes.first, *extremes.second};
  }
  return {range, cells};
}

// Writes each cell's class while it counts the cell. Four classes are written at once.
void count_and_class(const GridCell* cells, std::size_t size, const std::uint8_t* by_cell,
                     Count* counts, std::uint8_t* out) {
  std::array<std::uint8_t, 4> classes;
  std::size_t i = 0;
  for (; i + classes.size() <= size; i += classes.size()) {
#pragma GCC unroll 4
    for (std::size_t k = 0; k < classes.size(); ++k) {
      const auto cell = static_cast<std::uint16_t>(cells[i + k]);
      classes[k] = by_cell[cell];
      ++counts[cell];
    }
    std::memcpy(out + i, classes.data(), classes.size());
  }
  for (; i < size; ++i) {
    out[i] = by_cell[cells[i]];
    ++counts[cells[i]];
  }
}

}  // namespace

// The values in one wanted cell. Copies of one sampled value are only counted, so that a large tie
// takes no memory.
struct LongRanks::Bucket {
  GridCell cell;
  double common = kNaN;
  double slack = 0;  // Values this near are its copies.
  std::size_t repeats = 0;
  std::vector<double> others{};
};

LongRanks::LongRanks(const Series& series, std::size_t bins, std::uint8_t* room, Workers& workers)
    : series_(series),
      workers_(workers),
      parts_(series.size, kToCount, workers),
      sample_(draw_sample(series)),
      grid_(lay_grid(sample_, series.size, bins)),
      room_(room) {
  if (room != nullptr && bins <= Classes::kMostEdges + 1 && !sample_.empty()) {
    classes_.emplace(grid_, sample_, bins);
  }
  count_cells();
}

void LongRanks::select(const std::size_t* ranks, std::size_t count, Tie* ties) {
  std::vector<Bucket> buckets = empty_buckets(ranks, count);
  collect(buckets);
  double collected = 0;
  for (const Bucket& bucket : buckets) collected += static_cast<double>(bucket.others.size());
  workers_.run(buckets.size(), 1 + kToSelect * collected,
               [&](std::size_t i, std::size_t /*worker*/) {
                 const Count* bounds = &first_rank_[buckets[i].cell];
                 const std::size_t* first = std::lower_bound(ranks, ranks + count, bounds[0]);
                 const std::size_t* end = std::lower_bound(first, ranks + count, bounds[1]);
                 find_in(buckets[i], first, end - first, ties + (first - ranks));
               });
}

void LongRanks::count_cells() {
  const std::size_t slots = grid_.cells() + 1;
  std::vector<Positions> by_worker(parts_.threads());
  parts_.run([&](const Part& part) {
    CellChunk cells;
    Positions& own = by_worker[part.worker];
    own.resize(slots);
    series_.read(part.begin, part.end, [&](const double* values, std::size_t size, auto at) {
      grid_.find(values, size, cells.data());
      if (classes_) {
        count_and_class(cells.data(), size, classes_->by_cell().data(), own.data(), room_ + at);
      } else {
        increment(cells.data(), size, own.data());
      }
    });
  });
  Positions counts(slots);
  for (const Positions& own : by_worker) add_counts(own.data(), own.size(), counts.data());
  Count below = 0;
  for (Count& count : counts) below += std::exchange(count, below);
  first_rank_ = std::move(counts);
}

std::vector<LongRanks::Bucket> LongRanks::empty_buckets(const std::size_t* ranks,
                                                        std::size_t count) const {
  std::vector<Bucket> buckets;
  buckets.reserve(count);
  auto after = first_rank_.begin();
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t rank = ranks[i];
    if (rank < *after) continue;
    after = std::upper_bound(after, first_rank_.end(), rank);
    Bucket bucket{static_cast<GridCell>(after - first_rank_.begin() - 1)};
    const std::size_t size = after[0] - after[-1];
    if (size > kFewValues && size * sample_.size() > finite()) {
      const auto in_cell = [&](double value) { return grid_.cell(value) == bucket.cell; };
      const auto found = std::find_if(sample_.begin(), sample_.end(), in_cell);
      if (found != sample_.end()) bucket.common = *found;
      bucket.slack = copy_slack(bucket.common, series_.clock);
    }
    buckets.push_back(std::move(bucket));
  }
  return buckets;
}

// The classes are given up if ties put too many values in those of the wanted cells.
void LongRanks::choose_doubtful(const std::vector<Bucket>& buckets) {
  const std::vector<std::uint8_t>& by_cell = classes_->by_cell();
  std::size_t values = 0;
  for (std::size_t k = 0; k < Classes::kMostEdges; ++k) {
    const std::uint8_t own = classes_->doubtful[k] = by_cell[buckets[k % buckets.size()].cell];
    const auto [first, end] = std::equal_range(by_cell.begin(), by_cell.end(), own);
    if (k >= buckets.size()) continue;
    values += first_rank_[end - by_cell.begin()] - first_rank_[first - by_cell.begin()];
  }
  classes_->doubts.resize(parts_.count());
  if (values > kChunk + series_.size / kMostDoubtsOneIn) classes_.reset();
}

void LongRanks::collect(std::vector<Bucket>& buckets) {
  // By cell, from 1; 0 for a cell that is not wanted.
  std::vector<std::uint8_t> bucket_of(grid_.cells() + 1);
  std::array<std::array<double, 2>, kMostBins + 1> commons;  // By bucket: the value and its slack.
  commons[0] = {kNaN, 0};
  for (std::size_t i = 0; i < buckets.size(); ++i) {
    bucket_of[buckets[i].cell] = static_cast<std::uint8_t>(i + 1);
    commons[i + 1] = {buckets[i].common, buckets[i].slack};
  }
  if (classes_) choose_doubtful(buckets);
  // Copies of a bucket's common value are not kept.
  const auto is_kept = [of = bucket_of.data(), &commons](double value, GridCell cell) {
    const std::uint8_t bucket = of[cell];
    const bool copy = std::abs(value - commons[bucket][0]) <= commons[bucket][1];
    return static_cast<std::uint8_t>(static_cast<int>(bucket != 0) & static_cast<int>(!copy));
  };
  // Each thread makes its own lists, so that none has to fetch them from another's cache.
  std::vector<std::vector<std::vector<double>>> by_worker(parts_.threads());
  parts_.run([&](const Part& part) {
    std::vector<std::vector<double>>& own = by_worker[part.worker];
    own.resize(buckets.size());
    for (std::size_t i = 0; i < own.size(); ++i) {
      own[i].reserve(std::min(size_of(buckets[i]), kChunk));
    }
    Marks marks;
    CellChunk cells;
    const auto keep = [&](const double* values, std::size_t size, std::size_t /*at*/) {
      grid_.find(values, size, cells.data());
#pragma GCC unroll 4
      for (std::size_t i = 0; i < size; ++i) marks[i] = is_kept(values[i], cells[i]);
      for_each_marked(marks, size,
                      [&](std::size_t i) { own[bucket_of[cells[i]] - 1].push_back(values[i]); });
    };
    if (!classes_) return series_.read(part.begin, part.end, keep);
    const std::vector<double>& values =
        (classes_->doubts[part.index] = classes_->find_doubts(series_, room_, part)).values;
    Series{values.data(), nullptr, values.size()}.read(0, values.size(), keep);
  });
  for (std::size_t i = 0; i < buckets.size(); ++i) {
    std::vector<double>& others = buckets[i].others;
    for (std::vector<std::vector<double>>& lists : by_worker) {
      if (lists.empty()) continue;
      if (others.empty()) others.swap(lists[i]);
      others.insert(others.end(), lists[i].begin(), lists[i].end());
    }
    buckets[i].repeats = size_of(buckets[i]) - others.size();
  }
}

std::size_t LongRanks::size_of(const Bucket& bucket) const {
  return first_rank_[bucket.cell + 1] - first_rank_[bucket.cell];
}

void LongRanks::find_in(Bucket& bucket, const std::size_t* ranks, std::size_t count,
                        Tie* ties) const {
  std::vector<double>& others = bucket.others;
  const std::size_t first = first_rank_[bucket.cell];
  const auto below = [&](double limit) {
    return tuned([&others, limit] { return count_below(others.data(), others.size(), limit); });
  };
  const std::size_t first_common = bucket.repeats > 0 ? first + below(bucket.common) : first;
  const auto is_common = [&](std::size_t rank) {
    return rank >= first_common && rank < first_common + bucket.repeats;
  };
  std::array<std::size_t, kMostBins> among_others;
  std::size_t wanted = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (is_common(ranks[i])) continue;
    among_others[wanted++] = ranks[i] - first - (ranks[i] < first_common ? 0 : bucket.repeats);
  }
  std::array<Tie, kMostBins> found;
  if (wanted > 0) select_among(others, among_others.data(), wanted, found.data());
  const Tie* next = found.data();
  for (std::size_t i = 0; i < count; ++i) {
    const double value = is_common(ranks[i]) ? bucket.common : (next++)->value;
    const auto [low, high] = tied_with(value, series_.clock);
    ties[i] = {value, first + below(low) + (bucket.common < low ? bucket.repeats : 0),
               first + below(high) + (bucket.common < high ? bucket.repeats : 0)};
  }
}

// Sets only each tie's value. A crowded cell gets a finer grid of its own, so long as that narrows
// the search.
void LongRanks::select_among(std::vector<double>& values, const std::size_t* ranks,
                             std::size_t count, Tie* ties) const {
  const Series crowd{values.data(), nullptr, values.size()};
  const bool narrower =
      static_cast<double>(crowd.size) < kMostInCrowd * static_cast<double>(finite());
  if (crowd.size > ShortRanks::kLongest && narrower) {
    return LongRanks(crowd, kBinsInCrowd, nullptr, workers_).select(ranks, count, ties);
  }
  if (crowd.size > kFewValues && crowd.size <= ShortRanks::kLongest) {
    return ShortRanks(crowd).select(ranks, count, ties);
  }
  for (std::size_t i = 0, done = 0; i < count; done = ranks[i++]) {
    std::nth_element(&values[done], &values[ranks[i]], values.data() + values.size());
    ties[i].value = values[ranks[i]];
  }
}

}  // namespace storedinfo
