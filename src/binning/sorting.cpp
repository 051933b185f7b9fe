#include "binning/sorting.h"

#include <numeric>
#include <utility>

#include "binning/locator.h"
#include "binning/quantiles.h"
#include "support/buffer.h"

namespace storedinfo {
namespace {

constexpr std::size_t kRunSize = 1024;     // It fits the first-level cache.
constexpr std::size_t kMostRuns = 250;     // A row's run fits a byte.
constexpr std::size_t kSampledPerRun = 8;  // Few runs are then twice their usual size.
constexpr std::size_t kMostInserted = 24;  // Beyond it, a real sort beats insertion.
constexpr double kLeastWidth = 1e-290;     // Any number of cells over it is finite.

// Rough costs of a value in nanoseconds, which decide whether threads are used.
constexpr double kToLocate = 2;
constexpr double kToSort = 8;

// The lowest value of each run, and then infinity. An even sample makes the runs about equal.
std::vector<double> run_thresholds(const Series& series, Workers& workers) {
  const std::size_t runs = std::min(series.size / kRunSize, kMostRuns);
  std::vector<double> sample(runs * kSampledPerRun);
  for (std::size_t i = 0; i < sample.size(); ++i) {
    sample[i] = series[series.size * i / sample.size()];
  }
  std::vector<double> thresholds =
      class_thresholds({sample.data(), nullptr, sample.size(), 0, series.clock}, runs, workers);
  thresholds.insert(thresholds.begin(), std::numeric_limits<double>::lowest());
  thresholds.push_back(kInfinity);
  return thresholds;
}

// Within one run the values are spread about evenly. So dealing them into equal cells leaves few
// out of order, and insertion does the rest.
class RunSorter {
 public:
  Ranked* sort(const Series& series, const Count* rows, std::size_t size) {
    values_.resize(size);
    sorted_.resize(size);
    Range range;
    for (std::size_t i = 0; i < size; ++i) {
      const double value = values_[i] = series[rows[i]];
      range = {std::min(range.low, value), std::max(range.high, value)};
    }
    const double slack = std::min(series.clock.slack(range.low), series.clock.slack(range.high));
    deal(rows, range);
    for (std::size_t cell = 0, begin = 0; crowded_ && begin < size; begin = ends_[cell++]) {
      if (ends_[cell] - begin > kMostInserted) sort_cell(begin, ends_[cell], slack);
    }
    for (std::size_t i = 1; i < size; ++i) {
      if (sorted_[i].value < sorted_[i - 1].value) insert(i);
    }
    double ceiling = -kInfinity;
    for (Ranked& next : sorted_) {
      next.starts_tie = next.value > ceiling;
      if (next.starts_tie) ceiling = next.value + series.clock.slack(next.value);
    }
    return sorted_.data();
  }

 private:
  void deal(const Count* rows, const Range& range) {
    const std::size_t size = values_.size();
    const std::size_t cells = 2 * size;
    // Halves keep the width finite, whatever the values.
    const double width = std::max(range.high / 2 - range.low / 2, kLeastWidth);
    const double scale = static_cast<double>(cells - 1) / width;
    cells_.resize(size);
    ends_.assign(cells + 1, 0);
    Count fullest = 0;
    for (std::size_t i = 0; i < size; ++i) {
      cells_[i] = static_cast<Count>((values_[i] / 2 - range.low / 2) * scale);
      fullest = std::max(fullest, ++ends_[cells_[i] + 1]);
    }
    crowded_ = fullest > kMostInserted;
    std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
    for (std::size_t i = 0; i < size; ++i) {
      sorted_[ends_[cells_[i]]++] = {values_[i], rows[i], true};
    }
  }

  // A crowded cell most often holds one tie, whose values are then made equal.
  void sort_cell(std::size_t begin, std::size_t end, double slack) {
    const auto lower = [](const Ranked& a, const Ranked& b) { return a.value < b.value; };
    Ranked* first = &sorted_[begin];
    Ranked* last = first + (end - begin);
    const auto [low, high] = std::minmax_element(first, last, lower);
    if (high->value - low->value > slack) return std::sort(first, last, lower);
    std::for_each(first, last, [value = low->value](Ranked& next) { next.value = value; });
  }

  void insert(std::size_t place) {
    const Ranked moved = sorted_[place];
    for (; place > 0 && moved.value < sorted_[place - 1].value; --place) {
      sorted_[place] = sorted_[place - 1];
    }
    sorted_[place] = moved;
  }

  std::vector<double> values_;
  Positions cells_;
  Positions ends_;
  std::vector<Ranked> sorted_;
  bool crowded_ = false;
};

}  // namespace

void rank_values(const Series& series, Workers& workers,
                 const std::function<void(const RankedRun&)>& use) {
  std::vector<double> thresholds = run_thresholds(series, workers);
  const std::size_t slots = thresholds.size() + 1;  // The outer two take what is not finite.
  const Locator locator(std::move(thresholds), series.size);
  const Buffer<std::uint8_t> run_of = allocate<std::uint8_t>(series.size);
  const Parts parts(series.size, kToLocate, workers);
  std::vector<Positions> next(parts.count());
  parts.run([&](const Part& part) {
    Positions counts(slots);
    series.read(part.begin, part.end, [&](const double* values, std::size_t size, std::size_t at) {
      std::array<std::uint16_t, kChunk> found;
      locator.locate(values, size, found.data());
      std::copy_n(found.begin(), size, &run_of[at]);
      for (std::size_t i = 0; i < size; ++i) ++counts[found[i]];
    });
    next[part.index] = std::move(counts);
  });
  Positions starts(slots + 1);
  for (std::size_t slot = 0; slot < slots; ++slot) {
    starts[slot + 1] = starts[slot];
    for (Positions& own : next) {
      const Count count = std::exchange(own[slot], starts[slot + 1]);
      starts[slot + 1] += count;
    }
  }
  const Buffer<Count> rows = allocate<Count>(series.size);
  parts.run([&](const Part& part) {
    Positions own = next[part.index];
    for (std::size_t row = part.begin; row < part.end; ++row) {
      rows[own[run_of[row]]++] = static_cast<Count>(row);
    }
  });
  const double cost = kToSort * static_cast<double>(series.size);
  std::vector<RunSorter> sorters(workers.width(slots - 2, cost));
  workers.run(slots - 2, cost, [&](std::size_t run, std::size_t worker) {
    const std::size_t size = starts[run + 2] - starts[run + 1];
    if (size == 0) return;
    use({sorters[worker].sort(series, &rows[starts[run + 1]], size), size,
         starts[run + 1] - starts[1], starts[slots - 1] - starts[1]});
  });
}

}  // namespace storedinfo
