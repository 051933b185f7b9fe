#pragma once

#include <vector>

#include "sets/design.h"

namespace storedinfo {

// A term this small beside a sum is lost in its rounding.
constexpr double kNegligible = 1e-17;

// A search for alpha takes a few rounds. So many would mean that it has failed.
constexpr int kMostRounds = 200;

// A point on the curve of information against the mean step.
struct CurvePoint {
  double alpha;
  double mean;
  double nats;
};

// The probabilities of consecutive steps, beyond which all are negligible.
struct Window {
  double first = 0;
  std::vector<double> probabilities;
};

// The minimum-information distribution p(r) = A h(r) exp(alpha r), for any alpha, infinite too.
// Sums run outward from the mode, so their cost follows the spread and not the range.
class Distribution {
 public:
  // The sums stop at weights that are `negligible` beside those next to the mode.
  Distribution(const Design& design, double alpha, double negligible = kNegligible);

  double variance() const { return variance_; }
  double third_moment() const { return third_moment_; }
  // `step` less the mean.
  double deviation(double step) const { return step - mode_ - offset_; }
  // ln(p / h) at `step`, which is ln A + alpha r.
  double log_ratio(double step) const { return log_ratio_from_mode(step - mode_); }
  double probability(double step) const;
  Window window() const;

  // This distribution's point on the curve, or the one a tiny change in alpha away.
  CurvePoint point(double change = 0) const;

 private:
  double log_ratio_from_mode(double distance) const;

  Design design_;
  double alpha_;
  double negligible_;
  double odds_;
  double mode_;
  double offset_ = 0;  // The mean less the mode.
  double variance_ = 0;
  double third_moment_ = 0;
  double total_weight_ = 1;  // In units of the mode's probability.
  double log_ratio_at_mode_ = 0;
};

// The point of the curve with this mean step. Alpha is NaN where only one score is possible.
CurvePoint solve_mean(const Design& design, double mean);

// Halley's step towards a root, kept near Newton's and short enough to be safe far from the root.
double halley_step(double value, double slope, double curvature);

}  // namespace storedinfo
