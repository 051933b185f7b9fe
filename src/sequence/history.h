#pragma once

#include "estimate/estimate.h"

namespace storedinfo {

// What a history tells about the next value.
struct HistoryEstimate : Estimate {
  Estimate gain;  // What its oldest value adds to the rest, on the same events.
};

// `binned` holds the bins of `series`, by `rule`.
std::vector<HistoryEstimate> history_profile(const Series& series, const Binned& binned,
                                             const BinRule& rule, const Positions& depths,
                                             const Terms& given, Workers& workers);

}  // namespace storedinfo
