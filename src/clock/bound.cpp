#include "clock/bound.h"

#include <cmath>
#include <complex>
#include <numeric>
#include <optional>

#include "clock/tick_histogram.h"
#include "support/gaussian.h"
#include "support/tuned.h"

namespace storedinfo {
namespace {

constexpr std::size_t kPhases = 8;  // Parts of a tick.
constexpr int kDeconvolutionSteps = 200;
constexpr double kSafety = 2;

// Below this many bits the clock is fine enough for the histogram to stand for the density.
constexpr double kCoarse = 5e-4;

// The logarithm of the fall in shares beside a peak whose spread is a third of a tick.
constexpr double kSteep = 3.6;

double if_noticeable(double bits, double pairs) {
  return bits >= 0.001 || bits * pairs >= 10 ? bits : 0;
}

double fraction(std::size_t phase) { return (static_cast<double>(phase) + 0.5) / kPhases; }

// One side of a peak, above the floor that another kind of interval may lay under it.
struct Flank {
  double top;
  double skirt;
  double floor = 0;
};

// The floor shows two ticks from the top.
Flank flank(const TickHistogram& histogram, std::size_t top, std::size_t next, std::size_t beyond) {
  const std::vector<double>& shares = histogram.shares;
  if (next >= shares.size()) return {shares[top], shares[top]};
  const double floor = beyond < shares.size() ? shares[beyond] : 0;
  const double noise = 3 * std::sqrt(2 * floor / histogram.values);
  if (shares[top] - floor < 2 * noise) return {shares[top], shares[next]};
  return {shares[top] - floor, std::max(shares[next] - floor - noise, 0.0), floor};
}

// No histogram shows how narrowly the true intervals lie between two ticks, and the narrower they
// do, the more the clock stores. So if the shares fall steeply on either side of a peak, the first
// guess between each two ticks is the Gaussian that would make them fall so.
std::optional<std::vector<double>> peaked_guess(const TickHistogram& histogram) {
  const std::vector<double>& shares = histogram.shares;
  const double rare = 0.02 / histogram.values;
  const std::size_t ticks = shares.size() - 1;
  std::vector<double> density(kPhases * ticks);
  bool peaked = false;
  for (std::size_t k = 0; k < ticks; ++k) {
    const Flank right = flank(histogram, k + 1, k + 2, k + 3);
    const Flank left = k == 0 ? Flank{shares[k], right.skirt} : flank(histogram, k, k - 1, k - 2);
    const double fall =
        (left.top + rare) * (right.top + rare) / (left.skirt + rare) / (right.skirt + rare);
    const double steepness = std::max(std::log(fall) / 2, 0.0);
    const double precision = left.skirt + right.skirt == 0 ? 1000 : steepness * (1 + steepness / 3);
    const double mass = left.top + right.top + 2 * rare;
    const bool peak = left.top > 4 * left.skirt && right.top > 4 * right.skirt &&
                      steepness > kSteep && mass > 0.1;
    peaked = peaked || peak;
    double* own = &density[k * kPhases];
    for (std::size_t phase = 0; phase < kPhases; ++phase) {
      own[phase] =
          std::exp(-precision * std::pow(fraction(phase) - (right.top + rare) / mass, 2) / 2);
    }
    const double scale = (peak ? mass : std::min(shares[k], shares[k + 1]) + rare) /
                         std::accumulate(own, own + kPhases, 0.0);
    const double floor = peak ? (left.floor + right.floor) / 2 / kPhases : 0;
    for (std::size_t phase = 0; phase < kPhases; ++phase) own[phase] = own[phase] * scale + floor;
  }
  return peaked ? std::optional(density) : std::nullopt;
}

// The share of true intervals in each eighth of a tick. One that ends a fraction f past a tick is
// read as the next tick with probability f, and the EM algorithm undoes that blur from a guess.
std::vector<double> true_density(const std::vector<double>& shares, std::vector<double> density,
                                 int steps) {
  const std::size_t ticks = shares.size() - 1;
  tuned([&shares, steps, ticks, out = density.data()] {
    constexpr double kTiny = 1e-30;  // Keeps the arithmetic away from slow subnormal numbers.
    std::array<std::array<double, kMostTicks>, kPhases> by_phase;
    for (std::size_t i = 0; i < kPhases * ticks; ++i) by_phase[i % kPhases][i / kPhases] = out[i];
    for (int step = 0; step < steps; ++step) {
      std::array<double, kMostTicks + 1> early{};
      std::array<double, kMostTicks + 1> late{};
      for (std::size_t k = 0; k < ticks; ++k) {
        for (std::size_t phase = 0; phase < kPhases; ++phase) {
          early[k] += (1 - fraction(phase)) * by_phase[phase][k];
          late[k + 1] += fraction(phase) * by_phase[phase][k];
        }
      }
      std::array<double, kMostTicks + 1> ratio;
      for (std::size_t k = 0; k <= ticks; ++k) ratio[k] = shares[k] / (early[k] + late[k]);
      for (std::size_t k = 0; k < ticks; ++k) {
        for (std::size_t phase = 0; phase < kPhases; ++phase) {
          const double gain = ratio[k] + fraction(phase) * (ratio[k + 1] - ratio[k]);
          by_phase[phase][k] = by_phase[phase][k] * gain + kTiny;
        }
      }
    }
    for (std::size_t i = 0; i < kPhases * ticks; ++i) out[i] = by_phase[i % kPhases][i / kPhases];
  });
  return density;
}

// Two neighbouring intervals are independent once the phase of their shared reading is known. At
// phase v the earlier is read as under e ticks if it is under e - 1 + v, and the later if under
// e - v.
double renewal_bits(const TickHistogram& histogram, const std::vector<double>& density) {
  std::vector<double> under(density.size());
  double passed = histogram.below;
  for (std::size_t i = 0; i < density.size(); passed += density[i++]) {
    under[i] = passed + density[i] / 2;
  }
  const std::size_t bins = histogram.edges.size() + 1;
  std::vector<std::array<double, kPhases>> chances(bins);
  std::vector<double> margins(bins);
  for (std::size_t phase = 0; phase < kPhases; ++phase) {
    double lower = 0;
    for (std::size_t bin = 0; bin < bins; ++bin) {
      const double upper = bin + 1 < bins ? under[(histogram.edges[bin] - 1) * kPhases + phase] : 1;
      chances[bin][phase] = std::max(upper - lower, 0.0);
      margins[bin] += chances[bin][phase] / kPhases;
      lower = upper;
    }
  }
  double bits = 0;
  for (std::size_t i = 0; i < bins; ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      const double joint =
          std::inner_product(chances[i].begin(), chances[i].end(), chances[j].rbegin(), 0.0) /
          kPhases;
      if (joint > 1e-12)
        bits += (i == j ? 1 : 2) * joint * std::log2(joint / (margins[i] * margins[j]));
    }
  }
  return std::max(bits, 0.0);
}

// A very steady rhythm repeats its ticks for hundreds of events, but slips in the end.
bool is_exact_cycle(const Series& series) {
  const Clock& clock = series.clock;
  if (clock.period == 0) return false;
  for (std::size_t i = clock.period; i < std::min(series.size, kMostSampled); ++i) {
    if (std::abs(clock.count(series[i]) - clock.count(series[i - clock.period])) > 0.5)
      return false;
  }
  return true;
}

// How well one reading's phase predicts the next one's.
double phase_persistence(const std::vector<double>& density) {
  std::array<double, kPhases> by_phase{};
  for (std::size_t i = 0; i < density.size(); ++i) by_phase[i % kPhases] += density[i];
  const std::complex<double> eighth_turn(std::sqrt(0.5), std::sqrt(0.5));
  std::complex<double> mean = 0;
  for (const double share : by_phase) mean = mean * eighth_turn + share;
  // A single length that is shared between two eighths would otherwise seem to vary.
  return std::min(std::norm(mean) / std::pow(std::cos(kPi / kPhases), 2), 1.0);
}

}  // namespace

double ClockBound::added(std::size_t lag, double pairs, double correlation) const {
  if (bits == 0 || lag == 0 || (lag == 1 && correlation > 3 / std::sqrt(pairs))) return 0;
  // Nearly equal intervals meet the ticks in a slow beat, which can store up to a bit at any lag.
  const double most = lag == 1 ? bits : std::max(bits, std::pow(persistence, 4));
  const double bound = most * std::pow(persistence, static_cast<double>(lag - 1));
  return if_noticeable(bound, pairs);
}

double ClockBound::hidden(std::size_t lag, double recorded, double correlation) const {
  if (bits == 0 || lag == 0) return 0;
  const double errors = std::min(2 * gaussian_correlation(bits / kSafety), 0.9);
  const double memory = std::abs(correlation + (lag == 1 ? errors / 2 : 0)) / (1 - errors);
  return if_noticeable(gaussian_bits(std::min(memory, 0.99)) - std::max(recorded, 0.0), 0);
}

// A clock's errors are a share of the variance, and correlate by -1/2 at lag 1. They weaken that
// lag more than the next, so a chain fitted to it forgets too fast.
double ClockBound::beyond_chain(std::size_t lag, double pairs, double correlation) const {
  if (bits == 0 || lag < 2) return 0;
  const double errors = std::min(2 * gaussian_correlation(bits), 0.9);
  const double memory = std::clamp((correlation + errors / 2) / (1 - errors), -0.99, 0.99);
  // A rhythm that hardly changes from step to step beats against the ticks.
  if (memory > 1 - errors / 4) return 1;
  const auto steps = static_cast<double>(lag);
  const double beyond = gaussian_bits((1 - errors) * std::pow(memory, steps)) -
                        gaussian_bits(std::pow(correlation, steps));
  return std::max(if_noticeable(beyond, pairs), added(lag - 1, pairs, 0));
}

ClockBound clock_bound(const Series& series, const std::vector<double>& thresholds) {
  if (!series.clock.ticks()) return {};
  const TickHistogram histogram = tick_histogram(series, thresholds);
  if (histogram.edges.empty()) return {};
  const std::vector<double> flat(kPhases * (histogram.shares.size() - 1), 1);
  const double rough = renewal_bits(histogram, true_density(histogram.shares, flat, 1));
  if (rough < kCoarse) return {kSafety * rough, 0};
  const auto peaked = is_exact_cycle(series) ? std::nullopt : peaked_guess(histogram);
  const std::vector<double> density =
      true_density(histogram.shares, peaked.value_or(flat), kDeconvolutionSteps);
  const double bits = renewal_bits(histogram, density);
  const double persistence = phase_persistence(density);
  // A peak may be narrower than a phase. It then stores more, and for longer.
  if (peaked) return {std::min(1.5 * kSafety * bits, 1.0), std::pow(persistence, 0.75)};
  return {std::min(kSafety * bits, 1.0), persistence};
}

Association neighbours_association(const std::uint8_t* codes, std::size_t size, std::uint8_t gap) {
  return tuned([codes, gap, end = std::min(size, kMostSampled)] {
    int pairs = 0;
    int sum = 0;
    double squares = 0;
    int products = 0;
    for (std::size_t at = 1; at < end; at += kChunk) {
      // Sums of products of 16-bit numbers have a vector instruction of their own.
      const std::size_t length = std::min(kChunk, end - at);
      std::array<std::int16_t, kChunk> earlier;
      std::array<std::int16_t, kChunk> later;
      std::uint16_t whole = 0;
      for (std::size_t i = 0; i < length; ++i) {
        const std::uint8_t first = codes[at + i - 1];
        const std::uint8_t second = codes[at + i];
        const bool paired = std::max(first, second) < gap;
        earlier[i] = paired ? first : std::uint8_t{0};
        later[i] = paired ? second : std::uint8_t{0};
        whole += paired ? 1 : 0;
      }
      const auto dot = [length](const auto& a, const auto& b) {
        return std::inner_product(a.data(), a.data() + length, b.data(), 0);
      };
      pairs += whole;
      for (std::size_t i = 0; i < length; ++i)
        sum += static_cast<std::int16_t>(earlier[i] + later[i]);
      squares += dot(earlier, earlier) + dot(later, later);
      products += dot(earlier, later);
    }
    const double mean = sum / (2.0 * pairs);
    const double variance = squares / (2.0 * pairs) - mean * mean;
    if (!(variance > 1e-12)) return Association{};
    return Association{(products - pairs * mean * mean) / variance, static_cast<double>(pairs)};
  });
}

}  // namespace storedinfo
