#pragma once

#include <cstdint>

#include "sets/order_chances.h"

namespace storedinfo {

// A mean score this small counts as 0, because its odds could underflow.
constexpr double kVanishing = 1e-100;

// The scores that a trial can have, and the chance h of each when reports are random. This is all
// that the solver needs. A score is handled as a step: its distance above the lowest possible one.
class Design {
 public:
  // The number correct, when `shown` and `reported` symbols come from one pool. Counted in steps,
  // the 2 x 2 table of shown against reported is the same if the two are swapped.
  Design(double pool, double shown, double reported);

  // The number of pairs of correct reports that are in the studied order. `order` must outlive it.
  explicit Design(const OrderChances& order)
      : kind_(Kind::kOrder), order_(&order), steps_(order.pairs()), chance_(order.pairs() / 2) {}

  // The number correct among answers to cues, each of which is right with a chance of 1 / pool.
  static Design cued(double pool, double answers);

  double lowest() const { return lowest_; }
  // The highest step. It is 0 when only one score is possible.
  double steps() const { return steps_; }
  // The mean step of random reports.
  double chance() const { return chance_; }

  // The log of h. For the number correct it is continued through gamma functions between steps.
  double log_chance(double step) const;

  // h(step + 1) / h(step) is wins(step) / losses(step + 1).
  double wins(double step) const {
    if (kind_ == Kind::kSet) return (steps_ - step) * (steps_ - step + error_gap_);
    return kind_ == Kind::kCued ? steps_ - step : order_->ratio(step);
  }
  double losses(double step) const {
    if (kind_ == Kind::kSet) return step * (step + agreement_gap_);
    return kind_ == Kind::kCued ? step * (pool_ - 1) : 1;
  }

  // A close guess at the alpha whose mean is `step`, strictly between the ends.
  double guess_alpha(double step) const;

 private:
  // By chance the score is hypergeometric, binomial or Mahonian.
  enum class Kind : std::uint8_t { kSet, kCued, kOrder };

  Design() = default;

  Kind kind_ = Kind::kSet;
  const OrderChances* order_ = nullptr;
  double pool_ = 0;
  double lowest_ = 0;
  double steps_ = 0;
  double agreement_gap_ = 0;  // Between hits and correct rejections.
  double error_gap_ = 0;      // Between misses and false alarms.
  double chance_ = 0;
  double log_margins_ = 0;
};

}  // namespace storedinfo
