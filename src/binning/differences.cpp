// Strata differ if values from the two halves of one are more alike than chance allows. A long
// memory also makes the halves alike, so each test allows for how alike next-door values are.
#include "binning/differences.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "binning/codes.h"
#include "binning/levels_or_memory.h"
#include "support/tuned.h"

namespace storedinfo {
namespace {

constexpr std::size_t kMostValues = 16384;

// The middles of both halves of some strata, one after another.
template <typename Value>
struct Halves {
  std::vector<Value> values;
  Positions lengths;  // Of each stratum's halves.
};

template <typename Value, typename Values, typename IsGap>
Halves<Value> sample_halves(const Values values, const Positions& ends, IsGap is_gap) {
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

// The halves must share codes by a fair part of the neighbours' excess, and a larger one if short.
// `caution` multiplies the evidence that is asked.
Verdict share_codes(const Halves<Code>& halves, std::size_t bins, double caution = 1) {
  HalfLengths by_length{};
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
  if (far > 3 * caution * error && far + error > least) return {true};
  if (mean_size >= kLeastAlone || chance == 1) return {};
  const double room = 1 - chance;
  Verdict verdict =
      levels_or_memory({by_length, near / room, far / room, caution * error / room}, Shown::kCodes);
  // In many narrow codes, even one step of memory can fade more slowly than in any signs.
  verdict.differ = verdict.differ && chance > 0.3;
  // Each code but one is a way in which neighbours can be alike.
  verdict.hidden = std::min(verdict.hidden * std::sqrt(room / chance), 0.99);
  return verdict;
}

// Long strata get no verdict.
std::optional<Verdict> share_ranks(const Halves<Code>& halves, std::size_t bins) {
  constexpr Count kLongest = kMostOfHalf - 1;
  HalfLengths by_length{};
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
  const double near = 1 - near_steps / (count - strata) / (2 * variance);
  const double far = (far_products / far_pairs - std::pow(sum / count, 2)) / variance;
  return levels_or_memory({by_length, near, far, 1 / std::sqrt(far_pairs)}, Shown::kRanks);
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

Verdict compare_codes(const Code* values, std::size_t bins, const Positions& ends,
                      double caution = 1) {
  const auto is_gap = [bins](Code code) { return code == bins; };
  return share_codes(sample_halves<Code>(values, ends, is_gap), bins, caution);
}

// Each state's rows are taken as a series of their own.
Verdict compare_in_states(const Codes& codes, const Codes& condition, const Positions& ends) {
  constexpr double kCaution = 2;  // Each state is another chance of a false alarm.
  std::vector<std::vector<Code>> values(condition.side());
  std::vector<Positions> own_ends(condition.bins);
  for (std::size_t i = 0; i < ends.size(); i += codes.size() / (2 * kMostValues) + 1) {
    for (std::size_t at = begin_of(ends, i); at < ends[i]; ++at) {
      values[condition.values[at]].push_back(codes.values[at]);
    }
    for (std::size_t state = 0; state < condition.bins; ++state) {
      own_ends[state].push_back(static_cast<Count>(values[state].size()));
    }
  }
  for (std::size_t state = 0; state < condition.bins; ++state) {
    if (values[state].empty()) continue;
    if (compare_codes(values[state].data(), codes.bins, own_ends[state], kCaution).differ)
      return {true};
  }
  return {};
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
    return compare_codes(codes.values, codes.bins, ends);
  });
}

const Positions* differing_in_a_state(const Codes& codes, const Codes& condition) {
  const auto judge = [&](const Positions& ends) {
    const bool are_short =
        static_cast<double>(codes.size()) < kLeastAlone * static_cast<double>(ends.size());
    return are_short ? compare_in_states(codes, condition, ends) : Verdict{};
  };
  return judge_strata(*codes.layout, judge).strata;
}

Differences differing_levels(const Series& series, const Layout& layout, Workers& workers) {
  return judge_strata(layout,
                      [&](const Positions& ends) { return compare_levels(series, ends, workers); });
}

}  // namespace storedinfo
