#include "resample/chain.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "resample/shuffler.h"

namespace storedinfo {
namespace {

constexpr Count kStepsPerCheck = Count{1} << 20U;
constexpr Count kNone = std::numeric_limits<Count>::max();

// The edges of the slices come from an even sample of the values, with this many for each slice.
constexpr std::size_t kSampledPerSlice = 8;

// A state needs two visits, or the chain could only retrace the series, and more give the test more
// power. But a slice's width leaves an error that falls with the square of the number of slices,
// and a test of `group` values can detect one that falls with their root.
std::size_t visits_per_state(std::size_t stretch, std::size_t group) {
  const double slices = 40 * std::pow(static_cast<double>(group), 0.25);
  return std::max<std::size_t>(2, static_cast<std::size_t>(static_cast<double>(stretch) / slices));
}

// In a short stretch even neighbours in rank can be far apart. They then share no slice, if their
// gap is not small beside the usual step from one of `values` to the next.
double widest_gap(std::vector<double> values, std::size_t group) {
  if (values.size() < 2) return kInfinity;
  std::adjacent_difference(values.begin(), values.end(), values.begin(),
                           [](double later, double earlier) { return std::abs(later - earlier); });
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>((values.size() + 1) / 2);
  std::nth_element(values.begin() + 1, middle, values.end());
  return 2 * *middle / std::pow(static_cast<double>(group), 0.25);
}

// Numbers slices of the bins in some rows, from 0. Tied values share a slice. Returns their count.
Count slice_bins(const Series& series, const Codes& codes, std::size_t begin, std::size_t end,
                 Count* out, Workers& workers) {
  if (series.symbols > 0) {
    std::copy(codes.values + begin, codes.values + end, out);
    return static_cast<Count>(codes.bins);
  }
  const std::size_t visits = visits_per_state(end - begin, codes.size());
  const std::size_t sampled = std::min(visits, kSampledPerSlice);
  const std::size_t stride = visits / sampled;
  std::vector<double> sample;
  for (std::size_t at = begin; at < end; at += stride) {
    if (codes.values[at] != codes.gap()) sample.push_back(series[at]);
  }
  const double widest = stride == 1 ? widest_gap(sample, codes.size()) : kInfinity;
  std::sort(sample.begin(), sample.end());
  std::vector<double> lowest;
  for (std::size_t i = 1, held = 1; i < sample.size(); ++i, ++held) {
    const double slack = series.clock.slack(sample[i]);
    const double gap = sample[i] - sample[i - 1];
    if (gap > slack && (held >= sampled || gap > widest)) {
      lowest.push_back(sample[i] - slack);
      held = 0;
    }
  }
  for (std::size_t at = begin; at < end; ++at) {
    if ((at + 1) % kStepsPerCheck == 0) workers.checkpoint();
    const double value = series[at];
    std::size_t below = 0;
    for (std::size_t left = lowest.size() + 1; left > 1; left -= left / 2) {
      below += value >= lowest[below + left / 2 - 1] ? left / 2 : 0;
    }
    // Both rise with the value, so their sum changes wherever either does.
    out[at - begin] = static_cast<Count>(below + codes.values[at]);
  }
  return static_cast<Count>(lowest.size() + codes.bins);
}

}  // namespace

ChainSampler::ChainSampler(const Series& series, const Codes& codes, Workers& workers) {
  Positions states(codes.size());
  Positions state_of_slice;
  Positions gap_after;  // By state.
  Count begin = 0;
  for (const Count end : codes.layout->stretch_ends) {
    const auto first_state = static_cast<Count>(code_of_.size());
    state_of_slice.assign(slice_bins(series, codes, begin, end, &states[begin], workers), kNone);
    Count opening_gap = kNone;
    for (Count at = begin; at < end; ++at) {
      const Code code = codes.values[at];
      Count& known = code != codes.gap() ? state_of_slice[states[at]]
                     : at > begin        ? gap_after[states[at - 1]]
                                         : opening_gap;
      const bool fresh = known == kNone;
      if (fresh) known = static_cast<Count>(code_of_.size());
      states[at] = known;
      if (!fresh) continue;
      code_of_.push_back(code);
      gap_after.push_back(kNone);
    }
    stretches_.push_back(
        {begin, end, first_state, static_cast<Count>(code_of_.size()), states[end - 1]});
    begin = end;
  }

  first_exit_.resize(code_of_.size() + 2);
  for (const Stretch& stretch : stretches_) {
    for (Count at = stretch.begin; at + 1 < stretch.end; ++at) ++first_exit_[states[at] + 2];
  }
  std::partial_sum(first_exit_.begin(), first_exit_.end(), first_exit_.begin());
  exits_.resize(first_exit_.back());
  for (const Stretch& stretch : stretches_) {
    for (Count at = stretch.begin; at + 1 < stretch.end; ++at) {
      exits_[first_exit_[states[at] + 1]++] = states[at + 1];
    }
  }
}

// A walk uses every transition once if and only if the states' last exits form a tree that leads to
// the last state. Wilson's loop-erased walks draw that tree uniformly; the rest are shuffled.
void ChainSampler::order_exits(const Stretch& stretch, Walk& walk, Random& random,
                               Workers& workers) const {
  const auto exits_of = [&](Count state) { return first_exit_[state + 1] - first_exit_[state]; };
  const auto next = [&](Count state) { return walk.exits[walk.chosen_exit[state]]; };
  walk.in_tree[stretch.last] = 1;
  std::size_t steps = 0;
  for (Count start = stretch.first_state; start < stretch.end_state; ++start) {
    for (Count state = start; walk.in_tree[state] == 0; state = next(state)) {
      walk.chosen_exit[state] = first_exit_[state] + random.below(exits_of(state));
      if (++steps % kStepsPerCheck == 0) workers.checkpoint();
    }
    for (Count state = start; walk.in_tree[state] == 0; state = next(state))
      walk.in_tree[state] = 1;
  }
  for (Count state = stretch.first_state; state < stretch.end_state; ++state) {
    Count* own = walk.exits.data() + first_exit_[state];
    Count free = exits_of(state);
    if (state != stretch.last) std::swap(own[--free], walk.exits[walk.chosen_exit[state]]);
    if (free > 1) shuffle(own, free, random, workers);
    if (free > kChunk) workers.checkpoint();
  }
}

void ChainSampler::draw(Random& random, Code* out, Workers& workers) const {
  Walk walk{exits_, Positions(code_of_.size()), std::vector<std::uint8_t>(code_of_.size())};
  Positions next_exit = first_exit_;
  for (const Stretch& stretch : stretches_) {
    order_exits(stretch, walk, random, workers);
    Count state = stretch.first_state;
    for (Count at = stretch.begin + 1, end = stretch.end; at < end; ++at) {
      state = walk.exits[next_exit[state]++];
      out[at] = code_of_[state];
      if (at % kStepsPerCheck == 0) workers.checkpoint();
    }
  }
}

}  // namespace storedinfo
