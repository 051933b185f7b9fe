// The test of a flow between two series. No one surrogate is safe: a shift of the source is fooled
// by a shared trend, and a permutation by long memory. So a flow must beat both.
#pragma once

#include <vector>

#include "resample/p_values.h"

namespace storedinfo {

// Every pair, lag and group takes the same seed, so that none depends on what else is in the call.
struct SurrogatePlan {
  std::size_t surrogates = 0;
  std::uint64_t seed = 0;
};

// A statistic in the data, and in each surrogate of one kind.
struct FlowStatistic {
  // Which values count against the null hypothesis: large ones, those far to either side, or none
  // if it only gives the null band.
  enum class Sides : std::uint8_t { kUpper, kBoth, kNeither };

  explicit FlowStatistic(std::size_t surrogates, Sides tested = Sides::kUpper)
      : simulated(surrogates), sides(tested) {}

  double observed = 0;
  std::vector<double> simulated;
  Sides sides;
};

// The statistics under each kind of surrogate, or none if there is no test. The first of each gives
// the null band, so it is in the estimate's units. The others may have any scale.
struct FlowDraws {
  std::vector<FlowStatistic> shifted;
  std::vector<FlowStatistic> permuted;
};

// The summary is of the kind of surrogate that is harder to beat.
struct FlowTest : NullSummary {
  double p_value = kNaN;
  double shifted_score = kNaN;  // These two are for `FlowFamily::adjusted()`.
  double permuted_score = kNaN;
};

// All the pairs and lags of one group.
struct FlowFamily {
  explicit FlowFamily(std::size_t surrogates) : shifted(surrogates), permuted(surrogates) {}

  // Takes in one test. Under each kind of surrogate it uses the statistic that lies the most
  // standard deviations from its mean. The null band is moved by as much as `estimate` differs from
  // the first statistic, so that it can be read beside the estimate.
  FlowTest add(const FlowDraws& draws, double estimate);

  void merge(const FlowFamily& other);

  double adjusted(double shifted_score, double permuted_score) const;

  Family shifted;
  Family permuted;
};

}  // namespace storedinfo
