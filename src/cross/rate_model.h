// A Poisson log-linear model: the events expected in a cell are a product of factors.
#pragma once

#include "cross/tracks.h"

namespace storedinfo {

using CellState = std::uint16_t;
using CellStates = std::vector<CellState>;

struct RateFactor {
  // All but no prior. It keeps a value from reaching 0, where it could not be divided out again.
  static constexpr double kFree = 1e-6;

  CellStates states;  // One for each cell.
  std::size_t count;
  // The states come in this many equal runs. Each value is drawn towards the mean of its run, as if
  // by `prior` events. Drawing them towards 1 would set the factors against each other over a scale
  // that only their product fixes, and the fit would take ten times as long.
  double prior = kFree;
  std::size_t runs = 1;
  std::vector<double> values = std::vector<double>(count, 1);
};

struct RateModel {
  std::vector<float> expected;  // In each cell, under the factors' present values.
  Positions event_cells;        // The cell of each event, in order of time.
  std::vector<RateFactor> factors;

  // Iterative proportional fitting, from the last factor to the first in each round, until it
  // converges. Returns the log likelihood gained, with that of the priors.
  double fit(Workers& workers);
};

}  // namespace storedinfo
