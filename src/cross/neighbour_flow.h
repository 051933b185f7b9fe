// The neighbour estimate of what a source tells about a target, stratum by stratum.
#pragma once

#include "estimate/scores.h"
#include "resample/flow_test.h"
#include "tables/joint.h"

namespace storedinfo {

struct NeighbourEstimate {
  double pairs = 0;
  double tables = 0;
  double bits = kNaN;  // NaN unless there are more pairs than neighbours.
  FlowDraws draws;
};

// The scores of a target, a source and the conditions, which serve any number of lags.
class NeighbourFlow {
 public:
  // The source may be the target itself.
  NeighbourFlow(const Series& source, const Series& target, const std::vector<Series>& given,
                const Layout& layout, Workers& workers);

  // The question asks the same of the binned columns: one value of the source, and then as known
  // the target's last values and the conditions. It says which events count, and which are alike
  // enough to swap sources.
  NeighbourEstimate estimate(const Question& question, std::size_t neighbours,
                             const SurrogatePlan& plan, Workers& workers) const;

 private:
  const Scores& source() const { return own_source_ ? target_ : source_; }
  bool varies(std::size_t begin, std::size_t end) const;

  bool own_source_;
  Positions piece_ends_;  // Each piece has ranks of its own.
  Scores target_;
  Scores source_;
  std::vector<Scores> given_;
};

}  // namespace storedinfo
