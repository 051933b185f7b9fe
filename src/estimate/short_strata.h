// How far the shortness of sessions or windows may have moved an estimate. Each has a small bias,
// which does not shrink in a mean of many.
#pragma once

#include "tables/joint.h"

namespace storedinfo {

class ShortStrata {
 public:
  ShortStrata() = default;  // Nothing is moved.

  // For `bits` from `tables` tables of a question, which hold `pairs` in all and could store up to
  // `ceiling`.
  ShortStrata(const Question& question, double bits, double tables, double pairs, double ceiling);

  // The least and the most that long strata would show, if these show `bits`.
  double least(double bits) const;
  double most(double bits) const;

  // The part of the bias from memory that is due to the strata's ends. It remains when the target's
  // own past is known, and a rotation of the source, which joins the ends, lacks it.
  double at_ends() const;

 private:
  double pairs_ = kInfinity;  // In the average table, if there are several.
  double room_ = 0;         // The share of the ceiling that is free. A cycle leaves none for bias.
  double from_memory_ = 0;  // In bits.
  double hidden_levels_ = 0;
  bool absorbs_ = false;  // The strata are very short, or the target tends to stay in its bin.
};

}  // namespace storedinfo
