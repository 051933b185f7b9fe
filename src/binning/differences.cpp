// Strata differ if values from the two halves of one are more alike than chance allows. A long
// memory also makes the halves alike, so each test allows for how alike next-door values are.
#include "binning/differences.h"

#include <cmath>
#include <numeric>
#include <utility>

namespace storedinfo {
namespace {

constexpr std::size_t kMostOfHalf = 48;

// The middles of both halves of some strata, one after another.
template <typename Value>
struct Halves {
  std::vector<Value> values;
  Positions lengths;  // Of each stratum's halves.
};

template <typename Value, typename Values>
Halves<Value> sample_halves(const Values& values, const Positions& ends) {
  constexpr std::size_t kMostValues = 16384;
  const std::size_t size = std::min<std::size_t>(ends.back(), 2 * kMostOfHalf * ends.size());
  const std::size_t stride = size / kMostValues + 1;
  Halves<Value> halves;
  halves.values.reserve(size / stride + 2 * kMostOfHalf);
  for (std::size_t i = 0; i < ends.size(); i += stride) {
    const std::size_t half = (ends[i] - begin_of(ends, i)) / 2;
    const std::size_t length = std::min(half, kMostOfHalf);
    if (length < 2) continue;
    halves.lengths.push_back(static_cast<Count>(length));
    const std::size_t first = begin_of(ends, i) + (half - length) / 2;
    for (const std::size_t begin : {first, first + half}) {
      for (std::size_t at = begin; at < begin + length; ++at) halves.values.push_back(values[at]);
    }
  }
  return halves;
}

// The halves must share codes by a fair part of the neighbours' excess, and a larger one if short.
bool share_codes(const Halves<Code>& halves, std::size_t bins) {
  std::vector<double> totals(bins);
  Positions counts(2 * (bins + 1));
  double far_pairs = 0;
  double far_matches = 0;
  Count near_pairs = 0;
  Count near_matches = 0;
  const Code* values = halves.values.data();
  for (const Count length : halves.lengths) {
    std::fill(counts.begin(), counts.end(), 0);
    for (std::size_t side = 0; side < 2; ++side, values += length) {
      for (std::size_t at = 0; at < length; ++at) ++counts[2 * values[at] + side];
      for (std::size_t at = 1; at < length; ++at) {
        const Count paired = std::max(values[at], values[at - 1]) < bins ? 1 : 0;
        near_pairs += paired;
        near_matches += values[at] == values[at - 1] ? paired : 0;
      }
    }
    far_pairs += (length - counts[2 * bins]) * (length - counts[2 * bins + 1]);
    for (std::size_t code = 0; code < bins; ++code) {
      far_matches += counts[2 * code] * counts[2 * code + 1];
      totals[code] += counts[2 * code] + counts[2 * code + 1];
    }
  }
  const double total = std::accumulate(totals.begin(), totals.end(), 0.0);
  const double chance =
      std::inner_product(totals.begin(), totals.end(), totals.begin(), 0.0) / (total * total);
  const double far = far_matches / far_pairs - chance;
  const double near = near_matches / std::max<double>(near_pairs, 1) - chance;
  const double error = std::sqrt(chance * (1 - chance) / far_pairs);
  const double mean_size = total / static_cast<double>(halves.lengths.size());
  return far > 3 * error && far + error > std::max(1.0 / 3, 1.8 / std::sqrt(mean_size)) * near;
}

// In a short stratum, memory links the halves much as a level of its own does. There, their ranks
// must correlate more than in a Gaussian series with one step of memory.
bool share_ranks(const Halves<Code>& halves, std::size_t bins) {
  constexpr Count kLongest = kMostOfHalf - 1;
  constexpr double kLeastExcess = 0.08;  // Roughly the share of variance between the strata.
  std::array<double, kLongest + 1> by_length{};
  double count = 0;
  double sum = 0;
  double squares = 0;
  double near_steps = 0;
  double far_products = 0;
  double far_pairs = 0;
  const Code* values = halves.values.data();
  for (const Count length : halves.lengths) {
    const Code* first = std::exchange(values, values + 2 * std::size_t{length});
    if (length > kLongest || std::find(first, values, bins) != values) continue;
    const int earlier = std::accumulate(first, first + length, 0);
    const int later = std::accumulate(first + length, values, 0);
    ++by_length[length];
    count += 2 * length;
    sum += earlier + later;
    const int own_squares = std::inner_product(first, values, first, 0);
    squares += own_squares;
    // Half of the squared steps, which need no mean.
    near_steps += own_squares - std::inner_product(first + 1, values, first, 0) -
                  (*first * *first + values[-1] * values[-1]) / 2.0;
    far_products += earlier * later;
    far_pairs += length * length;
  }
  if (2 * count < static_cast<double>(halves.values.size())) return false;
  const double strata = std::accumulate(by_length.begin(), by_length.end(), 0.0);
  const double variance = squares / count - std::pow(sum / count, 2);
  const double near = std::max(1 - near_steps / (count - strata) / variance, 0.0);
  const double far = (far_products / far_pairs - std::pow(sum / count, 2)) / variance;
  const double memory = 2 * std::sin(kPi * near / 6);
  double expected = 0;
  double at_lag = memory;
  for (Count lag = 1; lag < 2 * kLongest && at_lag > 1e-4; ++lag, at_lag *= memory) {
    double pairs = 0;
    for (Count length = lag / 2 + 1; length <= kLongest; ++length) {
      pairs += by_length[length] * std::min(lag, 2 * length - lag);
    }
    expected += pairs / far_pairs * 6 / kPi * std::asin(at_lag / 2);
  }
  // About this many values of a half count as one.
  const double span = std::max(1.0, 1 / ((1 - near) / (1 + near) + 1.6 * strata / count));
  const double error = span / std::sqrt(far_pairs);
  return (far - expected) / (1 - expected) > std::max(kLeastExcess, 3 * error);
}

bool levels_differ(const Series& series, const Positions& ends, Workers& workers) {
  constexpr Code kRanks = 8;
  Halves<double> sample = sample_halves<double>(series, ends);
  if (sample.values.empty()) return false;
  const Series values{sample.values.data(), nullptr, sample.values.size(), 0, series.clock};
  const BinRule rule{BinRule::Kind::kQuantile, kRanks};
  Halves<Code> halves{std::vector<Code>(values.size), std::move(sample.lengths)};
  const Fit fit = fit_edges(values, rule, halves.values.data(), workers);
  encode(values, fit, rule.kind, kRanks, halves.values.data(), workers);
  if (fit.edges.size() <= kRanks) return share_codes(halves, kRanks);  // Ties blur the ranks.
  if (share_ranks(halves, kRanks)) return true;
  for (Code& code : halves.values) code /= 2;
  return share_codes(halves, kRanks / 2);
}

template <typename Differ>
const Positions* first_that(const Layout& layout, Differ differ) {
  for (const Positions* ends : {&layout.unjoined_ends, &layout.stratum_ends}) {
    if (ends->size() > 1 && differ(*ends)) return ends;
  }
  return nullptr;
}

}  // namespace

const Positions* differing_strata(const Codes& codes) {
  return first_that(*codes.layout, [&](const Positions& ends) {
    return share_codes(sample_halves<Code>(codes.values, ends), codes.bins);
  });
}

const Positions* differing_levels(const Series& series, const Layout& layout, Workers& workers) {
  return first_that(layout,
                    [&](const Positions& ends) { return levels_differ(series, ends, workers); });
}

}  // namespace storedinfo
