#include "sets/design.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "support/numbers.h"

namespace storedinfo {
namespace {

// ln x! - (x ln x - x). Log factorials of 1e15 cannot be subtracted accurately, but these can.
double compute_remainder(double x) {
  constexpr double kSeriesFrom = 20;  // From here, five terms of Stirling's series are exact.
  double shifted = 0;
  while (x < kSeriesFrom) {
    shifted += (x > 0 ? x * (std::log1p(x) - std::log(x)) : 0) - 1;
    x += 1;
  }
  const double y = 1 / (x * x);
  const double series = 1.0 / 12 - y * (1.0 / 360 - y * (1.0 / 1260 - y * (1.0 / 1680 - y / 1188)));
  return shifted + 0.5 * std::log(2 * kPi * x) + series / x;
}

double stirling_remainder(double x) {
  constexpr std::size_t kTabulated = 2048;
  static const auto table = [] {
    std::array<double, kTabulated> values{};
    for (std::size_t whole = 1; whole < kTabulated; ++whole) {
      values[whole] = compute_remainder(static_cast<double>(whole));
    }
    return values;
  }();
  if (x < kTabulated) {
    const auto whole = static_cast<std::size_t>(x);
    if (static_cast<double>(whole) == x) return table[whole];
  }
  return compute_remainder(x);
}

// count ln(count / expected) - excess, where excess is count - expected, without cancellation.
double deviance(double count, double expected, double excess) {
  if (count < kVanishing) return expected;
  const double ratio = excess / (count + expected);
  constexpr double kSeriesBelow = 0.05;  // Six terms of the series then reach full precision.
  if (std::abs(ratio) > kSeriesBelow) return count * std::log(count / expected) - excess;
  const double y = ratio * ratio;
  const double series =
      1.0 / 3 + y * (1.0 / 5 + y * (1.0 / 7 + y * (1.0 / 9 + y * (1.0 / 11 + y / 13))));
  return ratio * (excess + 2 * count * y * series);
}

}  // namespace

Design::Design(double pool, double shown, double reported)
    : pool_(pool),
      lowest_(std::max(0.0, shown + reported - pool)),
      steps_(std::min(shown, reported) - lowest_),
      agreement_gap_(std::abs(pool - shown - reported)),
      error_gap_(std::abs(shown - reported)),
      chance_(steps_ > 0 ? steps_ * (steps_ + error_gap_) / pool : 0),
      log_margins_(stirling_remainder(steps_) + stirling_remainder(pool - steps_) +
                   stirling_remainder(steps_ + error_gap_) +
                   stirling_remainder(steps_ + agreement_gap_) - stirling_remainder(pool)) {}

Design Design::cued(double pool, double answers) {
  Design design;
  design.kind_ = Kind::kCued;
  design.pool_ = pool;
  // With a pool of one, no answer can be wrong.
  design.steps_ = pool > 1 ? answers : 0;
  design.lowest_ = answers - design.steps_;
  design.chance_ = pool > 1 ? answers / pool : 0;
  design.log_margins_ = stirling_remainder(design.steps_);
  return design;
}

double Design::log_chance(double step) const {
  if (steps_ == 0) return 0;
  if (kind_ == Kind::kOrder) return order_->log_chance(step);
  const auto cell = [this](double count, double row, double column, double excess) {
    return stirling_remainder(count) + deviance(count, row * column / pool_, excess);
  };
  const double excess = step - chance_;
  if (kind_ == Kind::kCued) {
    return log_margins_ - cell(step, steps_, 1, excess) -
           cell(steps_ - step, steps_, pool_ - 1, -excess);
  }
  const double left = steps_ + error_gap_;
  const double right = steps_ + agreement_gap_;
  return log_margins_ - cell(step, steps_, left, excess) -
         cell(steps_ - step, steps_, right, -excess) -
         cell(left - step, pool_ - steps_, left, -excess) -
         cell(step + agreement_gap_, pool_ - steps_, right, excess);
}

// The paper's Eq. 14 gives the odds as a ratio of products of the mean counts. Adding the score's
// variance to both products makes it exact. The variance here is a close approximation.
double Design::guess_alpha(double step) const {
  if (kind_ == Kind::kOrder) return order_->guess_alpha(step);
  if (kind_ == Kind::kCued) return std::log(losses(step)) - std::log(wins(step));
  const double rest = steps_ - step;
  const double variance_per_step =
      1 / (1 + step / rest + step / (step + agreement_gap_ + 1) + step / (rest + error_gap_ + 1));
  return std::log(step) + std::log((step + agreement_gap_ + variance_per_step) /
                                   (wins(step) + step * variance_per_step));
}

}  // namespace storedinfo
