// Linear forecasts from measurements, with a level for each stratum.
#pragma once

#include "estimate/measurement.h"
#include "support/matrix.h"
#include "tables/strata.h"

namespace storedinfo {

// Fits each response to a line and a curve in each known measurement. Its events are those of
// `levels` that lack no measurement. Other rows get NaN.
class Regression {
 public:
  // `levels` must outlive it.
  Regression(const Strata& levels, const Measurements& known, const Measurements& responses,
             Workers& workers);

  // What is left of a response after its level and its forecast.
  Scores residuals(std::size_t response, Workers& workers) const;

  // What to match events on: the one known measurement, or what several forecast of the last
  // response.
  Scores forecast(Workers& workers) const;

 private:
  struct Sums;
  void add_rows(std::size_t begin, std::size_t end, Sums& sums, Workers& workers) const;
  arma::vec slopes(std::size_t response) const;
  Scores combine(const arma::vec& weights, bool centred, Workers& workers) const;

  const Strata& levels_;
  Measurements columns_;  // The known measurements, their squares, and then the responses.
  std::size_t predictors_;
  arma::mat means_;     // Of each column at each level.
  arma::mat products_;  // Around those means, with the predictors swept out.
  arma::vec squares_;   // Its diagonal before the sweep.
};

}  // namespace storedinfo
