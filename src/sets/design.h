#pragma once

#include "sets/order_chances.h"

namespace storedinfo {

// The scores that a trial can have, and the chance h of each when reports are random. This is all
// that the solver needs. A score is handled as a step: its distance above the lowest possible one.
class Design {
 public:
  // The number correct, when `shown` and `reported` symbols come from one pool. Counted in steps,
  // the 2 x 2 table of shown against reported is the same if the two are swapped.
  Design(double pool, double shown, double reported);

  // The number of pairs of correct reports that are in the studied order. `order` must outlive it.
  explicit Design(const OrderChances& order)
      : order_(&order), steps_(order.pairs()), chance_(order.pairs() / 2) {}

  double lowest() const { return lowest_; }
  // The highest step. It is 0 when only one score is possible.
  double steps() const { return steps_; }
  // The mean step of random reports.
  double chance() const { return chance_; }

  // The log of h. For the number correct it is continued through gamma functions between steps.
  double log_chance(double step) const;

  // h(step + 1) / h(step) is wins(step) / losses(step + 1).
  double wins(double step) const {
    return order_ != nullptr ? order_->ratio(step) : (steps_ - step) * (steps_ - step + error_gap_);
  }
  double losses(double step) const {
    return order_ != nullptr ? 1 : step * (step + agreement_gap_);
  }

  // A close guess at the alpha whose mean is `step`, strictly between the ends.
  double guess_alpha(double step) const;

 private:
  const OrderChances* order_ = nullptr;
  double pool_ = 0;
  double lowest_ = 0;
  double steps_;
  double agreement_gap_ = 0;  // Between hits and correct rejections.
  double error_gap_ = 0;      // Between misses and false alarms.
  double chance_;
  double log_margins_ = 0;
};

}  // namespace storedinfo
