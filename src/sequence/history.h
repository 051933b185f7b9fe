#pragma once

#include "estimate/column.h"

namespace storedinfo {

// What a history tells about the next value.
struct HistoryEstimate : Estimate {
  Estimate gain;  // What its oldest value adds to the rest, on the same events.
};

std::vector<HistoryEstimate> history_profile(Column& column, const Positions& depths,
                                             const Known& given, Workers& workers);

}  // namespace storedinfo
