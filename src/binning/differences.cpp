// Strata differ if values from the two halves of one are more alike than chance allows. A long
// memory also makes the halves alike, so each test allows for how alike next-door values are.
#include "binning/differences.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "binning/codes.h"
#include "support/tuned.h"

namespace storedinfo {
namespace {

constexpr std::size_t kMostOfHalf = 48;

// The middles of both halves of some strata, one after another.
template <typename Value>
struct Halves {
  std::vector<Value> values;
  Positions lengths;  // Of each stratum's halves.
};

template <typename Value, typename Values, typename IsGap>
Halves<Value> sample_halves(const Values values, const Positions& ends, IsGap is_gap) {
  constexpr std::size_t kMostValues = 16384;
  const std::size_t size = std::min<std::size_t>(ends.back(), 2 * kMostOfHalf * ends.size());
  const std::size_t stride = size / kMostValues + 1;
  std::size_t room = 0;
  for (std::size_t i = 0; i < ends.size(); i += stride) {
    room += std::min(ends[i] - begin_of(ends, i), 2 * kMostOfHalf);
  }
  Halves<Value> halves{std::vector<Value>(room), {}};
  halves.lengths.reserve(ends.size() / stride + 1);
  std::size_t used = 0;
  for (std::size_t i = 0; i < ends.size(); i += stride) {
    std::size_t begin = begin_of(ends, i);
    // A session's first event has no interval.
    if (ends[i] - begin > 4 && is_gap(values[begin])) ++begin;
    const std::size_t half = (ends[i] - begin) / 2;
    const std::size_t length = std::min(half, kMostOfHalf);
    if (length < 2) continue;
    halves.lengths.push_back(static_cast<Count>(length));
    const std::size_t first = begin + (half - length) / 2;
    Value* out = &halves.values[used];
    for (std::size_t at = 0; at < length; ++at) {
      out[at] = values[first + at];
      out[length + at] = values[first + half + at];
    }
    used += 2 * length;
  }
  halves.values.resize(used);
  return halves;
}

// How many strata have halves of each length.
using Lengths = std::array<double, kMostOfHalf + 1>;

// The mean correlation between values from the two halves, in a series with one step of memory.
// `shown` turns that series' correlation into the one that is measured.
template <typename Shown>
double across_halves(const Lengths& strata, double memory, Shown shown) {
  double sum = 0;
  double at_lag = memory;
  for (std::size_t lag = 1; lag < 2 * kMostOfHalf && at_lag > 1e-4; ++lag, at_lag *= memory) {
    double pairs = 0;
    for (std::size_t length = lag / 2 + 1; length <= kMostOfHalf; ++length) {
      pairs += strata[length] * static_cast<double>(std::min(lag, 2 * length - lag));
    }
    sum += pairs * shown(at_lag);
  }
  double pairs = 0;
  for (std::size_t length = 1; length <= kMostOfHalf; ++length) {
    pairs += strata[length] * static_cast<double>(length * length);
  }
  return sum / pairs;
}

// The correlation due to the strata's levels, if neighbours correlate by `near` and the halves by
// `far`. Levels cancel in the differences between values, so those reveal the memory itself.
template <typename Shown>
double share_of_levels(const Lengths& strata, double near, double far, Shown shown) {
  if (near < 0.05) return 0;
  Range memory{0, 1};
  for (int step = 0; step < 10; ++step) {
    const double middle = (memory.low + memory.high) / 2;
    const double rest = 1 - across_halves(strata, middle, shown);
    ((1 - shown(middle)) * (1 - far) > (1 - near) * rest ? memory.low : memory.high) = middle;
  }
  return std::max(near - shown(memory.low), 0.0) / (1 - shown(memory.low));
}

// The standard errors by which the halves may truly be more alike than they seem.
constexpr double kDoubt = 1.5;

struct Verdict {
  bool differ = false;
  double hidden = 0;  // As in Differences.
};

// The halves must share codes by a fair part of the neighbours' excess, and a larger one if short.
Verdict share_codes(const Halves<Code>& halves, std::size_t bins) {
  Lengths by_length{};
  Positions totals(bins + 1);
  Positions in_first(bins + 1);
  Count far_pairs = 0;
  Count far_matches = 0;
  Count near_pairs = 0;
  Count near_matches = 0;
  const Code* first = halves.values.data();
  for (const Count length : halves.lengths) {
    ++by_length[length];
    const Code* second = first + length;
    for (Count at = 0; at < length; ++at) ++in_first[first[at]];
    const Count usable = length - std::exchange(in_first[bins], 0);
    for (Count at = 0; at < length; ++at) {
      far_matches += in_first[second[at]];
      far_pairs += second[at] < bins ? usable : 0;
    }
    for (Count at = 0; at < length; ++at) in_first[first[at]] = 0;
    for (const Code* half : {first, second}) {
      for (Count at = 1; at < length; ++at) {
        const Count paired = std::max(half[at], half[at - 1]) < bins ? 1 : 0;
        near_pairs += paired;
        near_matches += half[at] == half[at - 1] ? paired : 0;
      }
    }
    first = second + length;
  }
  for (const Code code : halves.values) ++totals[code];
  double total = 0;
  double chance = 0;
  for (std::size_t code = 0; code < bins; ++code) {
    total += totals[code];
    chance += std::pow(totals[code], 2);
  }
  if (far_pairs == 0) return {};
  chance /= total * total;
  const double far = static_cast<double>(far_matches) / far_pairs - chance;
  const double near = near_matches / std::max<double>(near_pairs, 1) - chance;
  const double error = std::sqrt(chance * (1 - chance) / far_pairs);
  const double mean_size = total / static_cast<double>(halves.lengths.size());
  const double least = std::max(1.0 / 3, 1.8 / std::sqrt(mean_size)) * near;
  if (far > 3 * error && far + error > least) return {true};
  if (mean_size >= kLeastAlone || chance == 1) return {};
  const double levels =
      share_of_levels(by_length, near / (1 - chance), (far + kDoubt * error) / (1 - chance),
                      [](double memory) { return memory; });
  // Each code but one is a way in which neighbours can be alike.
  return {false, std::min(levels * std::sqrt(1 / chance - 1), 0.99)};
}

// In a short stratum, memory links the halves much as a level of its own does. There, their ranks
// must correlate more than in a Gaussian series with one step of memory. Long strata get no
// verdict.
std::optional<Verdict> share_ranks(const Halves<Code>& halves, std::size_t bins) {
  constexpr Count kLongest = kMostOfHalf - 1;
  constexpr double kLeastExcess = 0.08;  // Roughly the share of variance between the strata.
  Lengths by_length{};
  double count = 0;
  double sum = 0;
  double squares = 0;
  double near_steps = 0;  // Squared.
  double far_products = 0;
  double far_pairs = 0;
  const Code* values = halves.values.data();
  for (const Count length : halves.lengths) {
    const Code* first = std::exchange(values, values + 2 * std::size_t{length});
    if (length > kLongest) continue;
    std::array<int, 2> sums{};
    int own_squares = 0;
    int steps = (first[length] - first[length - 1]) * (first[length] - first[length - 1]);
    int highest = 0;
    for (std::size_t side = 0; side < 2; ++side) {
      const Code* half = first + side * length;
      for (int at = 0, before = *half; at < static_cast<int>(length); before = half[at++]) {
        sums[side] += half[at];
        own_squares += half[at] * half[at];
        steps += (half[at] - before) * (half[at] - before);
        highest = std::max<int>(highest, half[at]);
      }
    }
    if (highest == static_cast<int>(bins)) continue;  // It has a gap.
    ++by_length[length];
    count += 2 * length;
    sum += sums[0] + sums[1];
    squares += own_squares;
    near_steps += steps;
    far_products += sums[0] * sums[1];
    far_pairs += length * length;
  }
  if (8 * count < static_cast<double>(halves.values.size())) return {};
  const double strata = std::accumulate(by_length.begin(), by_length.end(), 0.0);
  const double variance = squares / count - std::pow(sum / count, 2);
  const double near = std::max(1 - near_steps / (count - strata) / (2 * variance), 0.0);
  const double far = (far_products / far_pairs - std::pow(sum / count, 2)) / variance;
  const auto of_ranks = [](double correlation) { return 6 / kPi * std::asin(correlation / 2); };
  const double expected = across_halves(by_length, 2 * std::sin(kPi * near / 6), of_ranks);
  // About this many values of a half count as one.
  const double span = std::max(1.0, 1 / ((1 - near) / (1 + near) + 1.6 * strata / count));
  const double error = span / std::sqrt(far_pairs);
  // The more alike neighbours are, the more a wrong join would add, and the less evidence is asked.
  const double needed = std::clamp(5 - 4 * near, 2.0, 3.0) * error;
  if ((far - expected) / (1 - expected) > std::max(kLeastExcess, needed)) return Verdict{true};
  const double most_far = far + kDoubt * error * (1 - expected);
  return Verdict{false, share_of_levels(by_length, near, most_far, of_ranks)};
}

Verdict compare_levels(const Series& series, const Positions& ends, Workers& workers) {
  constexpr Code kRanks = 8;
  Halves<double> sample =
      sample_halves<double>(series, ends, [](double value) { return std::isnan(value); });
  if (sample.values.empty()) return {};
  const Series values{sample.values.data(), nullptr, sample.values.size(), 0, series.clock};
  const BinRule rule{BinRule::Kind::kQuantile, kRanks};
  Halves<Code> halves{std::vector<Code>(values.size), std::move(sample.lengths)};
  const Fit fit = fit_edges(values, rule, halves.values.data(), workers);
  encode(values, fit, rule.kind, kRanks, halves.values.data(), workers);
  if (fit.edges.size() <= kRanks) return share_codes(halves, kRanks);  // Ties blur the ranks.
  const std::optional<Verdict> by_ranks = share_ranks(halves, kRanks);
  if (by_ranks && by_ranks->differ) return *by_ranks;
  tuned([codes = halves.values.data(), size = values.size] {
    for (std::size_t i = 0; i < size; ++i) codes[i] /= 2;
  });
  const Verdict by_codes = share_codes(halves, kRanks / 2);
  return by_codes.differ ? by_codes : by_ranks.value_or(by_codes);
}

template <typename Judge>
Differences judge_strata(const Layout& layout, Judge judge) {
  double hidden = 0;
  for (const Positions* ends : {&layout.unjoined_ends, &layout.stratum_ends}) {
    if (ends->size() < 2) continue;
    const Verdict verdict = judge(*ends);
    if (verdict.differ) return {ends};
    hidden = std::max(hidden, verdict.hidden);
  }
  return {nullptr, hidden};
}

}  // namespace

Differences differing_strata(const Codes& codes) {
  return judge_strata(*codes.layout, [&](const Positions& ends) {
    const auto is_gap = [&codes](Code code) { return code == codes.gap(); };
    return share_codes(sample_halves<Code>(codes.values, ends, is_gap), codes.bins);
  });
}

Differences differing_levels(const Series& series, const Layout& layout, Workers& workers) {
  return judge_strata(layout,
                      [&](const Positions& ends) { return compare_levels(series, ends, workers); });
}

}  // namespace storedinfo
