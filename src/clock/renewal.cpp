#include "clock/renewal.h"

#include <complex>
#include <numeric>

#include "support/tuned.h"

namespace storedinfo {
namespace {

constexpr std::size_t kPhases = 8;  // Parts of a tick. Finer ones cannot be told apart.

// The share of true intervals at each phase past each tick.
using Density = std::array<std::array<double, kMostTicks>, kPhases>;

double fraction(std::size_t phase) { return (static_cast<double>(phase) + 0.5) / kPhases; }

Density flat_density() {
  Density density;
  for (auto& by_tick : density) by_tick.fill(1);
  return density;
}

// One side of a peak, above the floor that another kind of interval may lay under it.
struct Flank {
  double top;
  double skirt;
  double floor = 0;
};

// The floor shows two ticks from the top. A skirt that chance could raise on it counts as none.
Flank flank(const Histogram& histogram, std::size_t top, std::size_t next, std::size_t beyond) {
  constexpr double kErrors = 3;  // Standard errors of the difference between two shares.
  const std::vector<double>& shares = histogram.shares;
  if (next >= shares.size()) return {shares[top], shares[top]};
  const double floor = beyond < shares.size() ? shares[beyond] : 0;
  const double noise = kErrors * std::sqrt(2 * floor / histogram.values);
  if (shares[top] - floor < 2 * noise) return {shares[top], shares[next]};
  return {shares[top] - floor, std::max(shares[next] - floor - noise, 0.0), floor};
}

// No histogram shows how narrowly the true intervals lie between two ticks, and the narrower they
// do, the more the clock stores. So where the shares fall steeply on both sides of two ticks, the
// first guess is the Gaussian that would make them fall so. Returns whether they do so anywhere.
bool guess_peaks(const Histogram& histogram, Density& density) {
  constexpr double kSteep = 3.6;       // The log of the fall beside a spread of a third of a tick.
  constexpr double kOverSkirt = 4;     // Each side must fall too.
  constexpr double kLeastMass = 0.1;   // A smaller peak stores too little to matter.
  constexpr double kNarrowest = 1000;  // The precision that puts a peak within one phase.
  constexpr double kUnseen = 0.02;     // The count that stands for none, so that falls are finite.
  const std::vector<double>& shares = histogram.shares;
  const double rare = kUnseen / histogram.values;
  bool peaked = false;
  for (std::size_t k = 0; k + 1 < shares.size(); ++k) {
    const Flank right = flank(histogram, k + 1, k + 2, k + 3);
    const Flank left = k == 0 ? Flank{shares[k], right.skirt} : flank(histogram, k, k - 1, k - 2);
    const double fall =
        (left.top + rare) * (right.top + rare) / (left.skirt + rare) / (right.skirt + rare);
    const double steepness = std::max(std::log(fall) / 2, 0.0);
    // The second factor undoes the blur of the ticks, which makes every fall gentler.
    const double precision =
        left.skirt + right.skirt == 0 ? kNarrowest : steepness * (1 + steepness / 3);
    const double mass = left.top + right.top + 2 * rare;
    const bool peak = left.top > kOverSkirt * left.skirt && right.top > kOverSkirt * right.skirt &&
                      steepness > kSteep && mass > kLeastMass;
    peaked = peaked || peak;
    double total = 0;
    for (std::size_t phase = 0; phase < kPhases; ++phase) {
      const double distance = fraction(phase) - (right.top + rare) / mass;
      total += density[phase][k] = std::exp(-precision * distance * distance / 2);
    }
    const double share = peak ? mass : std::min(shares[k], shares[k + 1]) + rare;
    const double floor = peak ? (left.floor + right.floor) / 2 / kPhases : 0;
    for (auto& by_tick : density) by_tick[k] = by_tick[k] * share / total + floor;
  }
  return peaked;
}

// An interval that ends a fraction f past a tick is read as the next tick with probability f. The
// EM algorithm undoes that blur, starting from a guess.
void deconvolve(const std::vector<double>& shares, int steps, Density& density) {
  tuned([&, steps, ticks = shares.size() - 1] {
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
  });
}

// Two neighbouring intervals are independent once the phase of their shared reading is known. At
// phase v the earlier is read as under e ticks if it is under e - 1 + v, and the later if under
// e - v.
double stored_bits(const Histogram& histogram, const Density& density) {
  using ByPhase = std::array<double, kPhases>;
  std::vector<ByPhase> chances;  // Of each bin, or of a lower one until they are differenced.
  double passed = histogram.below;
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

double rough_renewal_bits(const Histogram& histogram) {
  Density density = flat_density();
  deconvolve(histogram.shares, 1, density);
  return stored_bits(histogram, density);
}

Renewal renewal_of(const Histogram& histogram) {
  constexpr int kSteps = 200;  // Further ones mostly sharpen the histogram's noise.
  Density density;
  const bool peaked = guess_peaks(histogram, density);
  if (!peaked) density = flat_density();
  deconvolve(histogram.shares, kSteps, density);
  return {stored_bits(histogram, density), phase_persistence(density, histogram.shares.size() - 1),
          peaked};
}

}  // namespace storedinfo
