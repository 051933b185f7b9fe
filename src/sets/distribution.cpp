#include "sets/distribution.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "support/error.h"
#include "support/numbers.h"

namespace storedinfo {
namespace {

// A binary search, written without a branch on the data because that would often be mispredicted.
double find_mode(const Design& design, double odds) {
  std::int64_t low = 0;
  for (auto size = static_cast<std::int64_t>(design.steps()) + 1; size > 1; size -= size / 2) {
    const std::int64_t half = size / 2;
    const auto below = static_cast<double>(low + half - 1);
    const bool rising = odds * design.wins(below) > design.losses(below + 1);
    low += static_cast<std::int64_t>(rising) * half;
  }
  return static_cast<double>(low);
}

// Visits the steps on one side of the mode with their distance and weight, the mode's being 1.
// The cut-off follows the first weight, so that a mean just off an end keeps its precision.
template <bool kUpward, typename Visit>
void walk(const Design& design, double odds, double mode, double negligible, Visit visit) {
  const double room = kUpward ? design.steps() - mode : mode;
  if (room < 1) return;
  const auto ratio = [&](double distance) {
    const double from = kUpward ? mode + distance : mode - distance;
    return kUpward ? odds * design.wins(from) / design.losses(from + 1)
                   : design.losses(from) / (odds * design.wins(from - 1));
  };
  double weight = ratio(0);
  const double cutoff = negligible * weight;
  double distance = 1;
  visit(kUpward ? 1.0 : -1.0, weight);
  while (distance < room && weight > cutoff) {
    weight *= ratio(distance);
    distance += 1;
    visit(kUpward ? distance : -distance, weight);
  }
}

}  // namespace

Distribution::Distribution(const Design& design, double alpha, double negligible)
    : design_(design),
      alpha_(alpha),
      negligible_(negligible),
      odds_(std::exp(alpha)),
      mode_(find_mode(design, odds_)) {
  double others = 0;
  double first = 0;
  double second = 0;
  double third = 0;
  const auto add = [&](double distance, double weight) {
    others += weight;
    first += weight * distance;
    second += weight * distance * distance;
    third += weight * distance * distance * distance;
  };
  walk<true>(design, odds_, mode_, negligible_, add);
  walk<false>(design, odds_, mode_, negligible_, add);
  total_weight_ = 1 + others;
  offset_ = first / total_weight_;
  variance_ = second / total_weight_ - offset_ * offset_;
  third_moment_ = third / total_weight_ - offset_ * (3 * variance_ + offset_ * offset_);
  if (alpha != 0) log_ratio_at_mode_ = -design.log_chance(mode_) - std::log1p(others);
}

double Distribution::log_ratio_from_mode(double distance) const {
  return log_ratio_at_mode_ + (distance == 0 ? 0 : alpha_ * distance);
}

double Distribution::probability(double step) const {
  if (step < 0 || step > design_.steps()) return 0;
  return std::exp(design_.log_chance(step) + log_ratio(step));
}

Window Distribution::window() const {
  Window window;
  std::vector<double>& values = window.probabilities;
  const double scale = 1 / total_weight_;
  const auto add = [&](double /*distance*/, double weight) { values.push_back(weight * scale); };
  walk<false>(design_, odds_, mode_, negligible_, add);
  window.first = mode_ - static_cast<double>(values.size());
  std::reverse(values.begin(), values.end());
  add(0, 1);
  walk<true>(design_, odds_, mode_, negligible_, add);
  return window;
}

CurvePoint Distribution::point(double change) const {
  const double offset = offset_ + change * (variance_ + change * third_moment_ / 2);
  const double nats = log_ratio_from_mode(offset) + change * change * variance_ / 2;
  return {alpha_ + change, alpha_ == 0 && change == 0 ? design_.chance() : mode_ + offset,
          std::max(0.0, nats)};
}

double halley_step(double value, double slope, double curvature) {
  // Far from the root the derivatives mislead, so neither the damping nor the step may run away.
  constexpr double kMostDamping = 2;
  constexpr double kLongestStep = 2;
  const double newton = -value / slope;
  const double damping =
      std::clamp(1 + newton * curvature / (2 * slope), 1 / kMostDamping, kMostDamping);
  return std::clamp(newton / damping, -kLongestStep, kLongestStep);
}

CurvePoint solve_mean(const Design& design, double mean) {
  if (design.steps() == 0) return {kNaN, 0, 0};
  if (std::abs(mean - design.chance()) <= 2 * std::numeric_limits<double>::epsilon() * mean)
    return {0, mean, 0};
  if (mean >= design.steps()) return {kInfinity, mean, -design.log_chance(design.steps())};
  if (mean <= 0) return {-kInfinity, mean, -design.log_chance(0)};
  double alpha = design.guess_alpha(mean);
  // So near the end the guess is exact, and the odds might underflow.
  if (mean < kVanishing) return {alpha, mean, -design.log_chance(0)};

  for (int round = 0; round < kMostRounds; ++round) {
    const Distribution trial(design, alpha);
    const double change =
        halley_step(-trial.deviation(mean), trial.variance(), trial.third_moment());
    // What is left after a change is of the order of its cube, which is then rounding error.
    constexpr double kLastSquaredChange = 1e-10;
    if (change * change * std::max(1.0, trial.variance()) < kLastSquaredChange) {
      return {alpha + change, mean, trial.point(change).nats};
    }
    alpha += change;
  }
  throw storedinfo_error("Alpha could not be found.");
}

}  // namespace storedinfo
