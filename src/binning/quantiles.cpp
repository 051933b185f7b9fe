// Exact order statistics with no sort or copy of the series. Splitters from a sample cut the values
// into slots; one pass counts the slots, and a second collects the few that hold a wanted rank.
// Ties with a splitter have a slot of their own, which never needs collecting.
#include "binning/quantiles.h"

#include <cmath>
#include <numeric>

#include "binning/locator.h"
#include "support/bytes.h"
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

struct Splitters {
  std::vector<double> values;
  bool repeat;
};

Splitters draw_splitters(const Series& series, std::size_t bins, const Rounding& rounding) {
  const auto balanced = static_cast<std::size_t>(std::sqrt(series.size * bins) / 2);
  const std::size_t wanted = std::min({balanced, 256 + 24 * bins, series.size});
  std::vector<double> sample;
  sample.reserve(wanted);
  Random random(0, 0);  // The sample affects only the speed, never the edges.
  for (std::size_t tries = 0; sample.size() < wanted && tries < 16 * wanted; ++tries) {
    const double value = series[random.below(static_cast<Count>(series.size))];
    if (std::isfinite(value)) sample.push_back(value);
  }
  std::sort(sample.begin(), sample.end());
  const auto tied = [&](double kept, double next) {
    return next - rounding.slack(next) <= kept + rounding.slack(kept);
  };
  const std::size_t drawn = sample.size();
  sample.erase(std::unique(sample.begin(), sample.end(), tied), sample.end());
  const bool repeat = sample.size() < drawn;
  return {std::move(sample), repeat};
}

std::vector<double> floors_of(const std::vector<double>& splitters, const Rounding& rounding) {
  constexpr double kLowest = std::numeric_limits<double>::lowest();
  std::vector<double> floors{kLowest};
  floors.reserve(splitters.size() + 3);
  for (const double value : splitters) {
    floors.push_back(std::max(kLowest, value - rounding.slack(value)));
  }
  floors.push_back(kInfinity);
  return floors;
}

// Calls `use(i)` for each i below `size` where `marked(i)` is 1. The marks are gathered into words
// first, since a branch on each could not be predicted.
template <typename Marked, typename Use>
void for_each_marked(std::size_t size, Marked marked, Use use) {
  for (std::size_t first = 0; first < size; first += 64) {
    std::uint64_t marks = 0;
    if (first + 64 <= size) {
#pragma GCC unroll 64
      for (std::size_t i = 64; i > 0; --i) marks = 2 * marks + marked(first + i - 1);
    } else {
      for (std::size_t i = size; i > first; --i) marks = 2 * marks + marked(i - 1);
    }
    for (; marks != 0; marks &= marks - 1) use(first + __builtin_ctzll(marks));
  }
}

class Selector {
 public:
  Selector(const Series& series, std::size_t bins, const Rounding& rounding, Workers& workers)
      : series_(series),
        rounding_(rounding),
        workers_(workers),
        parts_(series.size, 2, workers),
        splitters_(draw_splitters(series, bins, rounding)),
        locator_(floors_of(splitters_.values, rounding), series.size),
        ceilings_(splitters_.values.size() + 3, -kInfinity),
        slots_(2 * ceilings_.size()),
        counts_(parts_.count() * slots_),
        first_rank_(slots_ + 1),
        bands_(allocate_bytes(series.size)) {
    for (std::size_t i = 0; i < splitters_.values.size(); ++i) {
      ceilings_[i + 2] = splitters_.values[i] + rounding.slack(splitters_.values[i]);
    }
    while ((slots_ >> band_shift_) > 255) ++band_shift_;
    count_slots();
  }

  std::size_t finite() const { return first_rank_.back(); }

  // `ranks` must ascend.
  std::vector<Tie> select(const std::vector<std::size_t>& ranks) {
    std::vector<std::size_t> slots;
    slots.reserve(ranks.size());
    std::vector<Count> stored_at(slots_, kUnwanted);
    std::size_t total = 0;
    for (const std::size_t rank : ranks) {
      const auto after = std::upper_bound(first_rank_.begin(), first_rank_.end(), rank);
      const auto slot = static_cast<std::size_t>(after - first_rank_.begin()) - 1;
      slots.push_back(slot);
      if (holds_ties(slot) || stored_at[slot] != kUnwanted) continue;
      stored_at[slot] = static_cast<Count>(total);
      total += first_rank_[slot + 1] - first_rank_[slot];
    }
    const Bytes memory = allocate_bytes(total * sizeof(double));
    auto* collected = reinterpret_cast<double*>(memory.get());
    if (total > 0) collect(stored_at, collected);

    // Ranks in one slot are neighbours. They go to one task, since finding one reorders the slot.
    std::vector<Tie> ties(ranks.size());
    workers_.run(ranks.size(), 10 * static_cast<double>(total), [&](std::size_t i, std::size_t) {
      const std::size_t slot = slots[i];
      if (i > 0 && slots[i - 1] == slot) return;
      for (; i < slots.size() && slots[i] == slot; ++i) {
        ties[i] = holds_ties(slot) ? Tie{splitters_.values[slot / 2 - 2], first_rank_[slot],
                                         first_rank_[slot + 1]}
                                   : find(ranks[i], slot, &collected[stored_at[slot]]);
      }
    });
    return ties;
  }

 private:
  static constexpr Count kUnwanted = std::numeric_limits<Count>::max();
  using SlotChunk = std::array<std::uint16_t, kChunk>;

  static bool holds_ties(std::size_t slot) { return slot % 2 == 0; }

  void find_slots(const double* values, std::size_t size, std::uint16_t* slots) const {
    locator_.locate(values, size, slots);
    tuned([values, size, slots, ceilings = ceilings_.data(), ties = splitters_.repeat] {
      // Values that seldom repeat leave the slots for ties empty, and skip a comparison.
      for (std::size_t i = 0; i < size; ++i) {
        const bool above = !ties || values[i] > ceilings[slots[i]];
        slots[i] = static_cast<std::uint16_t>(2 * slots[i] + static_cast<int>(above));
      }
    });
  }

  void count_slots() {
    parts_.run([&](std::size_t part, std::size_t begin, std::size_t end) {
      SlotChunk chunk;
      series_.read(begin, end, [&](const double* values, std::size_t size, std::size_t at) {
        find_slots(values, size, chunk.data());
        tuned([size, slots = chunk.data(), counts = &counts_[part * slots_], bands = &bands_[at],
               shift = band_shift_] {
          for (std::size_t i = 0; i < size; ++i) {
            bands[i] = static_cast<std::uint8_t>(slots[i] >> shift);
          }
#pragma GCC unroll 4
          for (std::size_t i = 0; i < size; ++i) ++counts[slots[i]];
        });
      });
    });
    // The two slots at each end hold what is not finite.
    for (std::size_t part = 0; part < parts_.count(); ++part) {
      for (std::size_t slot = 2; slot + 2 < slots_; ++slot) {
        first_rank_[slot + 1] += counts_[part * slots_ + slot];
      }
    }
    std::partial_sum(first_rank_.begin(), first_rank_.end(), first_rank_.begin());
  }

  void collect(const std::vector<Count>& stored_at, double* collected) const {
    // Each part writes after the parts before it, so that threads need no lock.
    std::vector<Count> cursors(counts_.size());
    std::copy(stored_at.begin(), stored_at.end(), cursors.begin());
    for (std::size_t i = slots_; i < cursors.size(); ++i) {
      cursors[i] = cursors[i - slots_] + counts_[i - slots_];
    }
    std::array<std::uint8_t, 256> wanted{};
    for (std::size_t slot = 0; slot < slots_; ++slot) {
      if (stored_at[slot] != kUnwanted) wanted[slot >> band_shift_] = 1;
    }
    parts_.run([&](std::size_t part, std::size_t begin, std::size_t end) {
      Count* cursor = &cursors[part * slots_];
      std::array<double, kChunk> candidates;
      SlotChunk slots;
      series_.read(begin, end, [&](const double* values, std::size_t size, std::size_t at) {
        std::size_t found = 0;
        for_each_marked(
            size, [&, bands = &bands_[at]](std::size_t i) { return wanted[bands[i]]; },
            [&](std::size_t i) { candidates[found++] = values[i]; });
        find_slots(candidates.data(), found, slots.data());
        for_each_marked(
            found, [&](std::size_t i) { return stored_at[slots[i]] != kUnwanted; },
            [&](std::size_t i) { collected[cursor[slots[i]]++] = candidates[i]; });
      });
    });
  }

  Tie find(std::size_t rank, std::size_t slot, double* values) const {
    const std::size_t first = first_rank_[slot];
    const std::size_t size = first_rank_[slot + 1] - first;
    std::nth_element(values, values + (rank - first), values + size);
    Tie tie{values[rank - first], first, first};
    const double slack = rounding_.slack(tie.value);
    for (std::size_t i = 0; i < size; ++i) {
      tie.first += static_cast<std::size_t>(values[i] < tie.value - slack);
      tie.end += static_cast<std::size_t>(values[i] <= tie.value + slack);
    }
    return tie;
  }

  const Series& series_;
  const Rounding& rounding_;
  Workers& workers_;
  Parts parts_;
  Splitters splitters_;
  Locator locator_;
  std::vector<double>
      ceilings_;  // By the locator's result: the highest value tied with a splitter.
  std::size_t slots_;
  std::vector<Count> counts_;  // By part, then slot.
  std::vector<Count> first_rank_;
  // Each value's band of neighbouring slots, so that the second pass can skip most values.
  Bytes bands_;
  unsigned band_shift_ = 0;
};

}  // namespace

std::vector<double> quantile_edges(const Series& series, std::size_t bins, const Rounding& rounding,
                                   Workers& workers) {
  Selector selector(series, bins, rounding, workers);
  const std::size_t finite = selector.finite();
  if (finite == 0) return {};

  std::vector<std::size_t> ranks(bins - 1);
  for (std::size_t i = 1; i < bins; ++i) ranks[i - 1] = ((finite - 1) * i + bins - 1) / bins;
  std::vector<Tie> ties = selector.select(ranks);

  // Where two edges meet on one tie, the second moves to the next value.
  ranks.clear();
  std::size_t previous = 0;
  for (const Tie& tie : ties) {
    if (tie.first == previous && tie.end < finite) ranks.push_back(tie.end);
    previous = tie.first;
  }
  if (!ranks.empty()) {
    for (const Tie& tie : selector.select(ranks)) ties.push_back(tie);
    std::sort(ties.begin(), ties.end(), [](Tie a, Tie b) { return a.value < b.value; });
  }

  std::vector<double> edges;
  edges.reserve(bins + 1);
  previous = 0;
  for (const Tie& tie : ties) {
    if (tie.first > previous) edges.push_back(tie.value);
    previous = tie.first;
  }
  return edges;
}

}  // namespace storedinfo
