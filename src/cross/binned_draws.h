// The plain formula for a question, less a rough allowance for bias, in the data and in surrogates
// of the source.
#pragma once

#include "resample/flow_test.h"
#include "tables/joint.h"

namespace storedinfo {

// In bits, as the mean of the same tables as the estimate. The question must have events, and
// `finer` comes from `finer_conditions()`.
FlowDraws draw_binned_flows(const Question& question, const std::vector<Binned>& finer,
                            const SurrogatePlan& plan, Workers& workers);

}  // namespace storedinfo
