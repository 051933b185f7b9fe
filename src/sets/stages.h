#pragma once

#include <cmath>

#include "sets/correction.h"
#include "sets/distribution.h"
#include "sets/trials.h"
#include "support/workers.h"

namespace storedinfo {

// Each trial's share of an estimate, in nats. The estimate is the mean of the corrected shares, and
// its standard error comes from their spread.
class Shares {
 public:
  void add(double corrected, double uncorrected, double count) {
    cells_ += 1;
    count_ += count;
    const double surprise = corrected - mean_;
    mean_ += surprise * (count / count_);
    squares_ += count * surprise * (corrected - mean_);
    uncorrected_ += (uncorrected - uncorrected_) * (count / count_);
  }

  // How many different outcomes were added.
  double cells() const { return cells_; }
  double mean() const { return mean_; }
  double uncorrected() const { return uncorrected_; }
  // NaN for one trial.
  double standard_error() const { return std::sqrt(std::abs(squares_) / (count_ - 1) / count_); }

 private:
  double cells_ = 0;
  double count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
  double uncorrected_ = 0;
};

// Factors on the bias correction: for one trial, and for the mean of a class.
struct CorrectionScale {
  double single = 1;
  double pooled = 1;
};

// Trials of one design, sorted by score, and the point of the curve at their mean.
struct TrialClass {
  TrialClass(const double* all_scores, Rows members, const Design& shared,
             CorrectionScale factors = {})
      : scores(all_scores),
        rows(members),
        design(shared),
        scale(factors),
        fit(solve_mean(design, mean_step(scores, rows, design))) {}

  const double* scores;
  Rows rows;
  Design design;
  CorrectionScale scale;
  CurvePoint fit;
};

// The factor on the bias correction that makes random reports average exactly 0 over `trials`.
double scale_to_chance(const Design& design, double trials, Correction correction);

// Each stage adds the shares of one class. `sent` and `received` number each trial's two sets.
void add_stage_one(const TrialClass& group, const int* sent, const int* received, Shares& shares);
void add_stage_two(const TrialClass& group, Shares& shares);
void add_stage_three(const TrialClass& group, Correction correction, Shares& shares);
void add_stage_four(const TrialClass& group, Correction correction, Shares& shares,
                    Workers& workers);

}  // namespace storedinfo
