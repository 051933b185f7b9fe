// The plain formula for a question, less a rough allowance for bias, in the data and in surrogates
// of the source.
#pragma once

#include "resample/flow_test.h"
#include "tables/joint.h"

namespace storedinfo {

// The conditions that had to be binned, in finer bins. A source that follows a condition reveals
// what the condition's bins hide, so the test also swaps sources among events that agree in these.
std::vector<Binned> finer_conditions(const std::vector<Series>& given, const Terms& binned,
                                     Workers& workers);

// In bits, as the mean of the same tables as the estimate. The question must have events.
FlowDraws draw_binned_flows(const Question& question, const std::vector<Binned>& finer,
                            const SurrogatePlan& plan, Workers& workers);

}  // namespace storedinfo
