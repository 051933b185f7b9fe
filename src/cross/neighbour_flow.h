// The neighbour estimates. Values are ranked within sessions, and a group then has one cloud.
#pragma once

#include "cross/flow_columns.h"
#include "estimate/uniform_scores.h"
#include "resample/flow_test.h"

namespace storedinfo {

struct NeighbourEstimate : Estimate {
  std::size_t window = 0;  // Points this close in time were not neighbours.
};

// The scores of a group's conditions.
std::vector<UniformScores> given_scores(const std::vector<Series>& given, const Layout& layout,
                                        Workers& workers);

// Stored information at one lag.
NeighbourEstimate neighbour_lag(const UniformScores& series, Count lag,
                                const std::vector<UniformScores>& given, const Layout& layout,
                                std::size_t neighbours, Workers& workers);

// The scores of a pair, which serve any number of lags.
class NeighbourFlow {
 public:
  NeighbourFlow(const FlowColumns& columns, const Pair& pair,
                const std::vector<UniformScores>& given, Workers& workers);

  // Transfer entropy at one lag. If there are surrogates, it fills `draws`.
  NeighbourEstimate estimate(Count lag, std::size_t neighbours, const SurrogatePlan& plan,
                             FlowDraws& draws, Workers& workers) const;

 private:
  std::vector<Axis> cloud(const Flow& flow, const Positions& rows, Workers& workers) const;

  const FlowColumns& columns_;
  Pair pair_;
  const std::vector<UniformScores>& given_;
  std::array<UniformScores, 2> ranks_;  // Of the target and the source.
  std::array<Scores, 2> normal_;        // The same on a normal scale.
};

}  // namespace storedinfo
