#pragma once

#include "estimate/estimate.h"

namespace storedinfo {

// What a history tells about the next value.
struct HistoryEstimate : Estimate {
  Estimate gain;  // What its oldest value adds to the rest, on the same events.
};

std::vector<HistoryEstimate> history_profile(const Binned& binned, const Positions& depths,
                                             const Terms& given, Workers& workers);

}  // namespace storedinfo
