#pragma once

#include "estimate/estimate.h"

namespace storedinfo {

struct HistoryEstimate : Estimate {
  double entropy_rate = kNaN;
  double gain = kNaN;  // Over a history one step shorter.
  double gain_se = kNaN;
  double histories = 0;  // How many distinct ones were seen.
};

// What the last `depth` values together tell about the next, for each of `depths`.
std::vector<HistoryEstimate> history_profile(const Binned& binned, const Positions& depths,
                                             Workers& workers);

}  // namespace storedinfo
