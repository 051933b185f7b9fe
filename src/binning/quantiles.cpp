// Exact order statistics with no sort or copy of the series. One pass counts the values in the
// cells of an even grid, and a second collects the few cells that hold a wanted rank.
#include "binning/quantiles.h"

#include <cmath>
#include <utility>

#include "binning/grid.h"
#include "support/bytes.h"
#include "support/counts.h"
#include "support/random.h"
#include "support/tuned.h"

namespace storedinfo {
namespace {

// A value, and the ranks that it and its ties hold.
struct Tie {
  double value;
  std::size_t first;
  std::size_t end;
};

// The sample affects only the speed, never the edges.
std::vector<double> draw_sample(const Series& series) {
  const std::size_t wanted = std::clamp<std::size_t>(series.size / 64, 16, 512);
  std::vector<double> sample;
  sample.reserve(wanted);
  Random random(0, 0);
  for (std::size_t tries = 0; sample.size() < wanted && tries < 16 * wanted; ++tries) {
    const double value = series[random.below(static_cast<Count>(series.size))];
    if (std::isfinite(value)) sample.push_back(value);
  }
  return sample;
}

// The grid leaves out most of each tail, a share `tail` of the values, since no rank lies there.
Grid lay_grid(std::vector<double>& sample, std::size_t size, double tail) {
  const std::size_t cells = std::clamp<std::size_t>(size / 3, 128, 4096);
  if (sample.empty()) return {{0, 1}, cells};
  const double expected = tail * static_cast<double>(sample.size());
  const auto trimmed =
      static_cast<std::ptrdiff_t>(std::max(0.0, expected - 3 * std::sqrt(expected)));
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

// The values in one wanted cell. Copies of one sampled value are only counted, so that a large tie
// takes no memory.
struct Bucket {
  GridCell cell;
  double common = kNaN;
  double slack = 0;  // Values this near are its copies.
  std::size_t repeats = 0;
  std::vector<double> others{};
};

// Marks the values that may have to be collected.
struct Wanted {
  Wanted(const std::vector<Bucket>& buckets, std::size_t grid_cells) : bucket_of(grid_cells + 1) {
    commons[0] = {kNaN, 0};
    for (std::size_t i = 0; i < buckets.size(); ++i) {
      bucket_of[buckets[i].cell] = static_cast<std::uint8_t>(i + 1);
      commons[i + 1] = {buckets[i].common, buckets[i].slack};
    }
    for (std::size_t k = 0; k < few.size(); ++k)
      few[k] = buckets[std::min(k, buckets.size() - 1)].cell;
  }

  // For at most as many buckets as `few` holds.
  void mark_few(const GridCell* cells, std::size_t size, Marks& marks) const {
    tuned([wanted = few, cells, size, out = marks.data()] {
      for (std::size_t i = 0; i < size; ++i) {
        GridCell matches = 0;
        for (const GridCell cell : wanted)
          matches = static_cast<GridCell>(matches | -(cells[i] == cell));
        out[i] = static_cast<std::uint8_t>(matches & 1);
      }
    });
  }

  // Copies of a bucket's common value are not marked.
  void mark_any(const double* values, const GridCell* cells, std::size_t size, Marks& marks) const {
    const std::uint8_t* of = bucket_of.data();
#pragma GCC unroll 4
    for (std::size_t i = 0; i < size; ++i) {
      const std::uint8_t bucket = of[cells[i]];
      const bool copy = std::abs(values[i] - commons[bucket][0]) <= commons[bucket][1];
      marks[i] = static_cast<std::uint8_t>(static_cast<int>(bucket != 0) & static_cast<int>(!copy));
    }
  }

  std::vector<std::uint8_t> bucket_of;  // By cell, from 1; 0 for a cell that is not wanted.
  std::array<std::array<double, 2>, 256> commons;  // By bucket: the value and its slack.
  std::array<GridCell, 7> few{};
};

class Selector {
 public:
  Selector(const Series& series, double tail, Workers& workers)
      : series_(series),
        workers_(workers),
        parts_(series.size, 0.6, workers),
        sample_(draw_sample(series)),
        grid_(lay_grid(sample_, series.size, tail)) {
    if (series.size <= kMostKept) kept_ = allocate_bytes(series.size * sizeof(GridCell));
    count_cells();
  }

  std::size_t finite() const { return first_rank_.back(); }

  // `ranks` must ascend.
  std::vector<Tie> select(const std::vector<std::size_t>& ranks) const {
    std::vector<Bucket> buckets = empty_buckets(ranks);
    collect(buckets);
    std::vector<Tie> ties(ranks.size());
    double collected = 0;
    for (const Bucket& bucket : buckets) collected += static_cast<double>(bucket.others.size());
    workers_.run(buckets.size(), 1 + 5 * collected, [&](std::size_t i, std::size_t /*worker*/) {
      const Count* bounds = &first_rank_[buckets[i].cell];
      const auto first = std::lower_bound(ranks.begin(), ranks.end(), bounds[0]);
      const auto end = std::lower_bound(first, ranks.end(), bounds[1]);
      find_in(buckets[i], &*first, end - first, &ties[first - ranks.begin()]);
    });
    return ties;
  }

 private:
  static constexpr std::size_t kLongestPlainSearch = 1024;
  static constexpr std::size_t kMostKept = std::size_t{1} << 18U;

  // A short series keeps its cells for the second pass. A long one finds them again, to save
  // memory.
  GridCell* cells_at(std::size_t position, CellChunk& spare) const {
    return kept_ ? reinterpret_cast<GridCell*>(kept_.get()) + position : spare.data();
  }

  void count_cells() {
    // Neighbouring values go to different copies, so that a run of one value does not wait.
    const std::size_t slots = grid_.cells() + 1;
    const std::size_t spare = series_.size > 16 * slots ? slots : 0;
    std::vector<Count> counts(parts_.threads() * (slots + spare));
    parts_.run([&](const Part& part) {
      CellChunk chunk;
      Count* even = &counts[part.worker * (slots + spare)];
      Count* odd = even + spare;
      series_.read(part.begin, part.end, [&](const double* values, std::size_t size, auto at) {
        GridCell* cells = cells_at(at, chunk);
        grid_.find(values, size, cells);
        increment(cells, size, std::array{even, odd, even, odd});
      });
    });
    for (std::size_t copy = slots; copy < counts.size(); copy += slots) {
      tuned([total = counts.data(), copy, slots] { add_counts(total + copy, slots, total); });
    }
    counts.resize(slots);
    Count below = 0;
    for (Count& count : counts) below += std::exchange(count, below);
    first_rank_ = std::move(counts);
  }

  std::vector<Bucket> empty_buckets(const std::vector<std::size_t>& ranks) const {
    std::vector<Bucket> buckets;
    buckets.reserve(ranks.size());
    auto after = first_rank_.begin();
    for (const std::size_t rank : ranks) {
      if (rank < *after) continue;
      after = std::upper_bound(after, first_rank_.end(), rank);
      Bucket bucket{static_cast<GridCell>(after - first_rank_.begin() - 1)};
      const std::size_t size = after[0] - after[-1];
      if (size > 8 && size * sample_.size() > finite()) {
        const auto in_cell = [&](double value) { return grid_.cell(value) == bucket.cell; };
        const auto found = std::find_if(sample_.begin(), sample_.end(), in_cell);
        if (found != sample_.end()) bucket.common = *found;
        bucket.slack = series_.clock.slack(bucket.common) / 4;
      }
      bucket.others.reserve(std::min(size, kLongestPlainSearch));
      buckets.push_back(std::move(bucket));
    }
    return buckets;
  }

  void collect(std::vector<Bucket>& buckets) const {
    const Wanted wanted(buckets, grid_.cells());
    std::size_t tied = 0;
    for (const Bucket& bucket : buckets) tied += std::isnan(bucket.common) ? 0 : size_of(bucket);
    const bool few = buckets.size() <= wanted.few.size() && 16 * tied < series_.size;
    std::vector<std::vector<Bucket>> of_helpers(parts_.threads() - 1);
    for (std::vector<Bucket>& copy : of_helpers) copy = buckets;
    parts_.run([&](const Part& part) {
      std::vector<Bucket>& own = part.worker == 0 ? buckets : of_helpers[part.worker - 1];
      Marks marks;
      CellChunk chunk;
      series_.read(part.begin, part.end, [&](const double* values, std::size_t size, auto at) {
        GridCell* cells = cells_at(at, chunk);
        if (!kept_) grid_.find(values, size, cells);
        few ? wanted.mark_few(cells, size, marks) : wanted.mark_any(values, cells, size, marks);
        for_each_marked(marks, size, [&](std::size_t i) {
          Bucket& bucket = own[wanted.bucket_of[cells[i]] - 1];
          if (!(std::abs(values[i] - bucket.common) <= bucket.slack))
            bucket.others.push_back(values[i]);
        });
      });
    });
    for (std::size_t i = 0; i < buckets.size(); ++i) {
      std::vector<double>& others = buckets[i].others;
      for (const std::vector<Bucket>& more : of_helpers) {
        others.insert(others.end(), more[i].others.begin(), more[i].others.end());
      }
      buckets[i].repeats = size_of(buckets[i]) - others.size();
    }
  }

  std::size_t size_of(const Bucket& bucket) const {
    return first_rank_[bucket.cell + 1] - first_rank_[bucket.cell];
  }

  void find_in(Bucket& bucket, const std::size_t* ranks, std::size_t count, Tie* ties) const {
    std::vector<double>& others = bucket.others;
    const std::size_t first = first_rank_[bucket.cell];
    const auto below = [&others](double limit) {
      const auto tally = [&others, limit] {
        std::size_t found = 0;
        for (const double value : others) found += value < limit ? 1 : 0;
        return found;
      };
      return others.size() < 16 ? tally() : tuned(tally);
    };
    const std::size_t first_common = bucket.repeats > 0 ? below(bucket.common) : 0;
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t rank = ranks[i] - first;
      const bool common = rank >= first_common && rank < first_common + bucket.repeats;
      const double value =
          common ? bucket.common : nth(others, rank - (rank < first_common ? 0 : bucket.repeats));
      const double low = value - series_.clock.slack(value);
      const double high =
          value + std::max(series_.clock.slack(value), std::numeric_limits<double>::denorm_min());
      ties[i] = {value, first + below(low) + (bucket.common < low ? bucket.repeats : 0),
                 first + below(high) + (bucket.common < high ? bucket.repeats : 0)};
    }
  }

  // A crowded cell gets a finer grid of its own, so long as that narrows the search.
  double nth(std::vector<double>& values, std::size_t rank) const {
    if (values.size() > kLongestPlainSearch && values.size() < finite() - finite() / 8) {
      const Series crowd{values.data(), nullptr, values.size()};
      return Selector(crowd, 0, workers_).select({rank}).front().value;
    }
    std::nth_element(values.data(), &values[rank], values.data() + values.size());
    return values[rank];
  }

  const Series& series_;
  Workers& workers_;
  Parts parts_;
  std::vector<double> sample_;
  Grid grid_;
  Bytes kept_;
  std::vector<Count> first_rank_;  // Of each cell, and then the number of finite values.
};

}  // namespace

std::vector<double> quantile_edges(const Series& series, std::size_t bins, Workers& workers) {
  const Selector selector(series, 1 / static_cast<double>(bins), workers);
  const std::size_t finite = selector.finite();
  if (finite == 0 || bins == 1) return {-kInfinity, kInfinity};

  std::vector<std::size_t> ranks(bins - 1);
  for (std::size_t i = 1; i < bins; ++i) ranks[i - 1] = ((finite - 1) * i + bins - 1) / bins;
  std::vector<Tie> ties = selector.select(ranks);

  // Where two edges meet on one tie, the second moves to the next value.
  ranks.clear();
  std::size_t previous = 0;
  for (const Tie& tie : ties) {
    const auto starts_next = [&](const Tie& other) { return other.first == tie.end; };
    if (tie.first == previous && tie.end < finite &&
        std::none_of(ties.begin(), ties.end(), starts_next)) {
      ranks.push_back(tie.end);
    }
    previous = tie.first;
  }
  if (!ranks.empty()) {
    for (const Tie& tie : selector.select(ranks)) ties.push_back(tie);
    std::sort(ties.begin(), ties.end(), [](Tie a, Tie b) { return a.value < b.value; });
  }

  std::vector<double> edges;
  edges.reserve(bins + 1);
  edges.push_back(-kInfinity);
  previous = 0;
  for (const Tie& tie : ties) {
    if (tie.first > previous) edges.push_back(tie.value);
    previous = tie.first;
  }
  edges.push_back(kInfinity);
  return edges;
}

}  // namespace storedinfo
