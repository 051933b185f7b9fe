#include "sets/interval.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstddef>
#include <vector>

#include "support/error.h"
#include "support/numbers.h"

namespace storedinfo {
namespace {

using Complex = std::complex<double>;

// exp(i angle) - 1, accurate for small angles.
Complex turn(double angle) {
  const double half = std::sin(angle / 2);
  return {-2 * half * half, std::sin(angle)};
}

// The characteristic function of a total over `trials`, measured from its mean.
Complex characteristic(const Window& single, double mean, double trials, double angle) {
  const Complex stride = turn(angle);
  Complex term = turn(angle * (single.first - mean));
  Complex sum = 0;
  for (const double probability : single.probabilities) {
    sum += probability * term;
    term += stride + term * stride;
  }
  const double log_size = std::log1p(std::max(-1.0, 2 * sum.real() + std::norm(sum))) / 2;
  return std::polar(std::exp(trials * log_size), trials * std::arg(1.0 + sum));
}

// The limits for one whole total score.
//
// The chance of a total at least as extreme, under any alpha, is a likelihood ratio times a
// discounted tail of the fitted distribution. So the total's distribution is needed only once.
class Limits {
 public:
  Limits(const Design& design, const CurvePoint& fit, double trials, double tail)
      : design_(design), fit_(fit), trials_(trials), log_tail_(std::log(tail)) {
    if (std::isinf(fit.alpha)) return;
    const Distribution fitted(design, fit.alpha);
    variance_ = trials * fitted.variance();
    skew_ = fitted.third_moment() / fitted.variance();
    total_ = centred_total(fitted, fit.mean, trials);
  }

  // `side` is -1 for the lower limit and 1 for the upper.
  CurvePoint find(int side) const {
    if (std::isinf(fit_.alpha) && side * fit_.alpha > 0) return fit_;
    const double tolerance = kLastMiss + kRounding * trials_ * (1 + fit_.nats);
    double alpha = start(side);
    for (int round = 0; round < kMostRounds; ++round) {
      const Distribution trial(design_, alpha, std::max(kNegligible, kNegligibleInLimit / trials_));
      const Tail tail = discounted_tail(side, alpha);
      const double excess = trials_ * (trial.log_ratio(fit_.mean) - fit_.nats) + tail.log_sum;
      const double change =
          halley_step(excess - log_tail_, trials_ * trial.deviation(fit_.mean) - side * tail.mean,
                      tail.variance - trials_ * trial.variance());
      if (std::abs(excess - log_tail_) < tolerance) return trial.point(change);
      // At a very low level, a skewed score's limit would lie past the estimate.
      if (alpha == fit_.alpha && side * change < 0) return fit_;
      alpha = side * std::max(side * (alpha + change), side * fit_.alpha);
    }
    throw storedinfo_error("The interval could not be found.");
  }

 private:
  // One more step from this miss in the log of the tail leaves a limit right to about 1e-9. So its
  // sums can stop sooner than an estimate's. A sum over many trials has rounding error besides.
  static constexpr double kLastMiss = 2e-4;
  static constexpr double kNegligibleInLimit = 1e-12;
  static constexpr double kRounding = 1e-14;
  // A first guess needs a mean short of the range's end, and only roughly the normal quantile.
  static constexpr double kJustInside = 0.999;
  static constexpr double kRoughZ = 1.13;

  struct Tail {
    double log_sum = 0;
    double mean = 0;
    double variance = 0;
  };

  double start(int side) const {
    if (std::isinf(fit_.alpha)) {
      const double gap = -design_.steps() * std::expm1(log_tail_ / (trials_ * design_.steps()));
      const double inside = std::min(gap, kJustInside * design_.steps());
      return design_.guess_alpha(side > 0 ? inside : design_.steps() - inside);
    }
    const double rough_z = kRoughZ * std::sqrt(std::max(0.0, -log_tail_ - std::log(2.0)));
    // The normal approximation, corrected for continuity and then for skew.
    const double half_step = side * 0.5 / variance_;
    const double reach = side * rough_z / std::sqrt(variance_);
    const double bend = half_step * (half_step + reach) / 2 + (reach * reach - 1 / variance_) / 6;
    return fit_.alpha +
           (half_step + reach) / (1 + std::max(-0.5, skew_ * bend / (half_step + reach)));
  }

  Tail discounted_tail(int side, double alpha) const {
    if (std::isinf(fit_.alpha)) return {};
    const double discount = std::exp(-std::abs(alpha - fit_.alpha));
    const auto size = static_cast<std::ptrdiff_t>(total_.probabilities.size());
    double sum = 0;
    double first = 0;
    double second = 0;
    double factor = 1;
    double distance = 0;
    for (auto index = static_cast<std::ptrdiff_t>(-total_.first);
         index >= 0 && index < size && factor > kNegligible; index -= side) {
      const double weight = factor * total_.probabilities[static_cast<std::size_t>(index)];
      sum += weight;
      first += weight * distance;
      second += weight * distance * distance;
      factor *= discount;
      distance += 1;
    }
    return {std::log(sum), first / sum, (second - first * first / sum) / sum};
  }

  const Design& design_;
  CurvePoint fit_;
  double trials_;
  double log_tail_;
  double variance_ = 0;
  double skew_ = 0;  // The slope of the log variance against alpha.
  Window total_;
};

}  // namespace

// By Fourier inversion. The characteristic function falls fast, so some 30 terms serve any number
// of trials.
Window centred_total(const Distribution& fitted, double mean, double trials) {
  Window single = fitted.window();
  if (trials == 1) {
    single.first -= mean;
    return single;
  }
  // Nothing lies beyond so many standard deviations, and so many steps more for a skewed total.
  constexpr double kDeviations = 9;
  constexpr double kSpareSteps = 24;
  const auto reach =
      static_cast<std::size_t>(kDeviations * std::sqrt(trials * fitted.variance()) + kSpareSteps);
  const auto size = static_cast<double>(2 * reach + 1);
  Window total{-static_cast<double>(reach), std::vector<double>(2 * reach + 1, 1 / size)};
  int faint_waves = 0;
  for (std::size_t wave = 1; wave <= reach; ++wave) {
    const double angle = 2 * kPi * static_cast<double>(wave) / size;
    const Complex height = characteristic(single, mean, trials, angle) * (2 / size);
    // The function for order passes through zero, so one faint wave is not yet the end.
    faint_waves = std::abs(height) * size < kNegligible ? faint_waves + 1 : 0;
    if (faint_waves == 2) break;
    const Complex stride = std::polar(1.0, -angle);
    Complex term = height * std::polar(1.0, -angle * total.first);
    for (double& probability : total.probabilities) {
      probability += term.real();
      term *= stride;
    }
  }
  return total;
}

Interval information_between(const Design& design, const CurvePoint& low, const CurvePoint& high) {
  const bool holds_chance = low.mean <= design.chance() && design.chance() <= high.mean;
  return {holds_chance ? 0 : std::min(low.nats, high.nats), std::max(low.nats, high.nats)};
}

Interval exact_interval(const Design& design, const CurvePoint& fit, double trials, double tail) {
  if (design.steps() == 0 || std::isinf(trials)) return {fit.nats, fit.nats};
  const double total = fit.mean * trials;
  const double whole = std::floor(total);
  if (std::round(total) / trials == fit.mean) {
    const Limits limits(design, fit, trials, tail);
    return information_between(design, limits.find(-1), limits.find(1));
  }
  // No trials give this mean, so its limits lie between those of the totals on either side.
  const double next = std::min(whole + 1, trials * design.steps());
  const Limits below(design, solve_mean(design, whole / trials), trials, tail);
  const Limits above(design, solve_mean(design, next / trials), trials, tail);
  const auto blend = [&](int side) {
    const double from = below.find(side).mean;
    return solve_mean(design, from + (total - whole) * (above.find(side).mean - from));
  };
  return information_between(design, blend(-1), blend(1));
}

}  // namespace storedinfo
