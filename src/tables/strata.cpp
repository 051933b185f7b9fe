#include "tables/strata.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "binning/locator.h"
#include "binning/quantiles.h"
#include "support/tuned.h"

namespace storedinfo {
namespace {

constexpr std::size_t kMostSets = 256;  // Finer than any forecast is.

// Writes the set of each value, from 0, and returns how many sets there are.
std::size_t cut_into_sets(const Series& values, std::size_t set_size, Code* out, Workers& workers) {
  std::vector<double> thresholds;
  if (values.size >= 2 * set_size) {
    thresholds = class_thresholds(values, std::min(values.size / set_size, kMostSets), workers);
  }
  const std::size_t sets = thresholds.size() + 1;
  if (sets == 1) {
    std::fill_n(out, values.size, 0);
    return std::min<std::size_t>(values.size, 1);
  }
  thresholds.insert(thresholds.begin(), -kInfinity);
  thresholds.push_back(kInfinity);
  const Locator locator(std::move(thresholds), values.size);
  values.read(0, values.size, [&](const double* chunk, std::size_t size, std::size_t at) {
    std::array<std::uint16_t, kChunk> found;
    locator.locate(chunk, size, found.data());
    for (std::size_t i = 0; i < size; ++i) out[at + i] = static_cast<Code>(found[i] - 1);
  });
  return sets;
}

}  // namespace

Strata::Strata(const Layout& layout, Positions ends, std::size_t span, const Terms& known,
               const Terms& needed, Workers& workers)
    : layout_(&layout), ends_(std::move(ends)), span_(span), known_(known, workers) {
  std::copy_if(needed.begin(), needed.end(), std::back_inserter(gappy_),
               [](const Term& term) { return term.codes.has_gaps; });
}

void Strata::read(std::size_t begin, std::size_t size, Count* out) const {
  if (sets_) {
    std::copy_n(&sets_[begin], size, out);
    return;
  }
  known_.read(begin, size, out);
  const std::size_t end = begin + size;
  tuned([&, sessions = static_cast<Count>(ends_.size())] {
    auto session = std::upper_bound(ends_.begin(), ends_.end(), begin);
    for (std::size_t at = begin; sessions > 1 && at < end; at = *session++) {
      const auto number = static_cast<Count>(session - ends_.begin());
      for (std::size_t i = at - begin, stop = std::min<std::size_t>(*session, end) - begin;
           i < stop; ++i) {
        out[i] = out[i] == kNone ? kNone : out[i] * sessions + number;
      }
    }
    for (const Term& term : gappy_) {
      const Code* codes = term.from(begin);
      const Code gap = term.codes.gap();
      for (std::size_t i = 0; i < size; ++i) out[i] = codes[i] == gap ? kNone : out[i];
    }
  });
  const Positions& stretches = layout_->stretch_ends;
  auto next = std::upper_bound(stretches.begin(), stretches.end(), begin);
  for (std::size_t first = begin_of(stretches, next - stretches.begin()); first < end;
       first = *next++) {
    for (std::size_t at = std::max(first, begin); at < std::min(first + span_, end); ++at) {
      out[at - begin] = kNone;
    }
  }
}

void Strata::match(const float* values, Workers& workers, std::size_t set_size) {
  if (too_many()) return;
  // The values are sorted by stratum and cut there, and the sets are then read back in that order.
  Buffer<Count> strata = allocate<Count>(rows());
  Positions starts(count() + 1);
  each_chunk(0, rows(), [&](const Count* chunk, std::size_t size, std::size_t at) {
    for (std::size_t i = 0; i < size; ++i) {
      strata[at + i] = std::isnan(values[at + i]) ? kNone : chunk[i];
      if (strata[at + i] != kNone) ++starts[chunk[i] + 1];
    }
  });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  const Buffer<float> sorted = allocate<float>(starts.back());
  Positions next = starts;
  for (std::size_t row = span_; row < rows(); ++row) {
    if (strata[row] != kNone) sorted[next[strata[row]]++] = values[row];
  }
  const Buffer<Code> set_of = allocate<Code>(starts.back());
  first_set_.assign(count() + 1, 0);
  const double cost = 6.0 * starts.back() / static_cast<double>(std::max<std::size_t>(count(), 1));
  Parts(count(), cost, workers).run([&](const Part& part) {
    for (std::size_t i = part.begin; i < part.end; ++i) {
      const Series own = Series::of(sorted.get() + starts[i], starts[i + 1] - starts[i]);
      first_set_[i + 1] =
          static_cast<Count>(cut_into_sets(own, set_size, set_of.get() + starts[i], workers));
    }
  });
  std::partial_sum(first_set_.begin(), first_set_.end(), first_set_.begin());
  for (std::size_t row = span_; row < rows(); ++row) {
    Count& stratum = strata[row];
    if (stratum != kNone) stratum = first_set_[stratum] + set_of[starts[stratum]++];
  }
  sets_ = std::move(strata);
}

Positions Strata::by_row() const {
  Positions strata(rows(), kNone);
  each_chunk(0, rows(), [&](const Count* chunk, std::size_t size, std::size_t at) {
    std::copy_n(chunk, size, &strata[at]);
  });
  return strata;
}

std::size_t Strata::sessions_used(const Positions& sizes) const {
  std::vector<bool> used(ends_.size());
  for (std::size_t i = 0; i < tables() * ends_.size(); ++i) {
    if (sets_ ? first_set_[i + 1] > first_set_[i] : sizes[i] > 0) used[i % ends_.size()] = true;
  }
  return std::count(used.begin(), used.end(), true);
}

}  // namespace storedinfo
