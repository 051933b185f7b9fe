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

// A statistic in the data, and in each surrogate of the two kinds.
struct FlowDraws {
  explicit FlowDraws(std::size_t surrogates = 0) : shifted(surrogates), permuted(surrogates) {}

  double observed = 0;
  std::vector<double> shifted;
  std::vector<double> permuted;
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

  // Takes in one test. Its summary is moved by as much as `estimate` differs from the observed
  // statistic, so that it can be read beside the estimate.
  FlowTest add(const FlowDraws& draws, double estimate);

  void merge(const FlowFamily& other);

  double adjusted(double shifted_score, double permuted_score) const;

  Family shifted;
  Family permuted;
};

}  // namespace storedinfo
