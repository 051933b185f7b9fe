#pragma once

#include "estimate/column.h"

namespace storedinfo {

// One cell of the transition matrix. Bins count from 1; a probability of nothing is NaN.
struct Transition {
  Count from;
  Count to;
  Count count;
  double probability;  // Of `to`, given `from`.
  double minimum;      // Of `to`, given nothing.
  double expected;     // The count by chance, given each session's own margins.
  double residual;     // The count's distance from that, in standard errors.
  double from_lower;
  double from_upper;
  double to_lower;
  double to_upper;
  double to_mean;  // Of all the finite values in the bin.
  Count pairs;
};

// Every cell, row by row.
std::vector<Transition> transitions(const Column& series, Count lag, Workers& workers);

}  // namespace storedinfo
