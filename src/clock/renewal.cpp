#include "clock/renewal.h"

#include <complex>
#include <functional>
#include <numeric>

namespace storedinfo {
namespace {

constexpr std::size_t kPhases = 8;  // Parts of a tick. Finer ones cannot be told apart.

// The share of true intervals at each phase past each tick.
using Density = std::array<std::array<double, kMostTicks>, kPhases>;

double fraction(std::size_t phase) { return (static_cast<double>(phase) + 0.5) / kPhases; }

// One side of a peak, as counts above the floor that another kind of interval may lay under it.
struct Flank {
  double top;
  double skirt;
};

// The floor shows two ticks from the top, unless the counts still fall there. A skirt that chance
// could raise on it counts as none. `step` is 1 on the right side, and -1 on the left.
Flank flank(const std::valarray<double>& counts, std::size_t top, int step) {
  constexpr double kErrors = 3;  // Standard errors of the difference between two counts.
  const auto beside = [&](std::ptrdiff_t ticks, double otherwise) {
    const std::size_t tick = top + static_cast<std::size_t>(ticks * step);
    return tick < counts.size() ? counts[tick] : otherwise;
  };
  const double skirt = beside(1, counts[top]);
  const double floor = std::min(beside(2, 0), 2 * beside(3, kInfinity));
  const double noise = kErrors * std::sqrt(2 * floor);
  if (counts[top] - floor < 2 * noise) return {counts[top], skirt};
  return {counts[top] - floor, std::max(skirt - floor - noise, 0.0)};
}

// The true intervals between a tick and the next, as a Gaussian that would make the counts fall
// beside them as they do.
struct Guess {
  double count;
  double centre;
  double precision;
  bool peak;  // The counts fall steeply on both sides.
};

Guess guess_at(const Histogram& histogram, std::size_t k) {
  constexpr double kSteep = 3.6;       // The log of the fall beside a spread of a third of a tick.
  constexpr double kOverSkirt = 4;     // Each side must fall too.
  constexpr double kLeastShare = 0.1;  // A smaller peak stores too little to matter.
  constexpr double kNarrowest = 1000;  // The precision that puts a peak within one phase.
  constexpr double kUnseen = 0.02;     // The count that stands for none, so that falls are finite.
  const std::valarray<double>& counts = histogram.counts;
  const Flank right = flank(counts, k + 1, 1);
  const Flank left = k == 0 ? Flank{counts[k], right.skirt} : flank(counts, k, -1);
  const auto fall = [](const Flank& side) { return (side.top + kUnseen) / (side.skirt + kUnseen); };
  const double steepness = std::max(std::log(fall(left) * fall(right)) / 2, 0.0);
  const double count = left.top + right.top + 2 * kUnseen;
  const bool peak = std::min(fall(left), fall(right)) > kOverSkirt && steepness > kSteep &&
                    count > kLeastShare * histogram.values;
  // The second factor undoes the blur of the ticks, which makes every fall gentler.
  const double precision =
      left.skirt + right.skirt == 0 ? kNarrowest : steepness * (1 + steepness / 3);
  return {peak ? count : std::min(counts[k], counts[k + 1]) + kUnseen,
          (right.top + kUnseen) / count, precision, peak};
}

// No histogram shows how narrowly the true intervals lie between two ticks, and the narrower they
// do, the more the clock stores. So the density starts from the guesses if any is a peak, and is
// otherwise even. Returns whether one is.
bool start_density(const Histogram& histogram, Density& density) {
  for (auto& by_tick : density) by_tick.fill(1);
  std::vector<Guess> guesses(histogram.counts.size() - 1);
  for (std::size_t k = 0; k < guesses.size(); ++k) guesses[k] = guess_at(histogram, k);
  if (std::none_of(guesses.begin(), guesses.end(), std::mem_fn(&Guess::peak))) return false;
  for (std::size_t k = 0; k < guesses.size(); ++k) {
    double total = 0;
    for (std::size_t phase = 0; phase < kPhases; ++phase) {
      const double distance = fraction(phase) - guesses[k].centre;
      total += density[phase][k] = std::exp(-guesses[k].precision * distance * distance / 2);
    }
    for (auto& by_tick : density) by_tick[k] *= guesses[k].count / total;
  }
  return true;
}

// An interval that ends a fraction f past a tick is read as the next tick with probability f. The
// EM algorithm undoes that blur, starting from a guess.
void deconvolve(const std::valarray<double>& shares, int steps, Density& density) {
  const std::size_t ticks = shares.size() - 1;
  constexpr double kTiny = 1e-30;  // Keeps the arithmetic away from slow subnormal numbers.
  for (int step = 0; step < steps; ++step) {
    std::array<double, kMostTicks + 1> early{};
    std::array<double, kMostTicks + 1> late{};
    for (std::size_t k = 0; k < ticks; ++k) {
      for (std::size_t phase = 0; phase < kPhases; ++phase) {
        early[k] += (1 - fraction(phase)) * density[phase][k];
        late[k + 1] += fraction(phase) * density[phase][k];
      }
    }
    std::array<double, kMostTicks + 1> ratio;
    for (std::size_t k = 0; k <= ticks; ++k) ratio[k] = shares[k] / (early[k] + late[k] + kTiny);
    for (std::size_t k = 0; k < ticks; ++k) {
      for (std::size_t phase = 0; phase < kPhases; ++phase) {
        const double gain = ratio[k] + fraction(phase) * (ratio[k + 1] - ratio[k]);
        density[phase][k] = density[phase][k] * gain + kTiny;
      }
    }
  }
}

// Two neighbouring intervals are independent once the phase of their shared reading is known. At
// phase v the earlier is read as under e ticks if it is under e - 1 + v, and the later if under
// e - v.
double stored_bits(const Histogram& histogram, const Density& density) {
  using ByPhase = std::array<double, kPhases>;
  std::vector<ByPhase> chances;  // Of each bin, or of a lower one until they are differenced.
  double passed = histogram.below / histogram.values;
  for (std::size_t k = 0; chances.size() < histogram.edges.size(); ++k) {
    ByPhase under;
    for (std::size_t phase = 0; phase < kPhases; passed += density[phase++][k]) {
      under[phase] = passed + density[phase][k] / 2;
    }
    if (k + 1 == histogram.edges[chances.size()]) chances.push_back(under);
  }
  chances.emplace_back().fill(1);
  std::vector<double> margins(chances.size());
  for (std::size_t bin = chances.size(); bin-- > 0;) {
    for (std::size_t phase = 0; phase < kPhases; ++phase) {
      double& chance = chances[bin][phase];
      chance = std::max(chance - (bin > 0 ? chances[bin - 1][phase] : 0), 0.0);
      margins[bin] += chance / kPhases;
    }
  }
  double nats = 0;
  for (std::size_t i = 0; i < chances.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      const double joint =
          std::inner_product(chances[i].begin(), chances[i].end(), chances[j].rbegin(), 0.0) /
          kPhases;
      if (joint > 0) nats += (i == j ? 1 : 2) * joint * std::log(joint / margins[i] / margins[j]);
    }
  }
  return std::max(nats / kLn2, 0.0);
}

double phase_persistence(const Density& density, std::size_t ticks) {
  std::complex<double> mean = 0;
  for (std::size_t phase = 0; phase < kPhases; ++phase) {
    const double share = std::accumulate(density[phase].data(), &density[phase][ticks], 0.0);
    mean += std::polar(share, 2 * kPi * fraction(phase));
  }
  // A single length that is shared between two phases would otherwise seem to vary.
  return std::min(std::norm(mean) / std::pow(std::cos(kPi / kPhases), 2), 1.0);
}

}  // namespace

Renewal renewal_of(const Histogram& histogram, int steps) {
  Density density;
  const bool peaked = start_density(histogram, density);
  deconvolve(histogram.counts / histogram.values, steps, density);
  return {stored_bits(histogram, density), phase_persistence(density, histogram.counts.size() - 1),
          peaked};
}

}  // namespace storedinfo
