#include "resample/flow_test.h"

#include <algorithm>

namespace storedinfo {

FlowTest FlowFamily::add(const FlowDraws& draws, double estimate) {
  const NullSummary of_shifted = summarise_null(draws.shifted);
  const NullSummary of_permuted = summarise_null(draws.permuted);
  const NullSummary& harder =
      of_shifted.null_upper > of_permuted.null_upper ? of_shifted : of_permuted;
  const double offset = estimate - draws.observed;
  return {{harder.null_mean + offset, harder.null_lower + offset, harder.null_upper + offset},
          std::max(p_value(draws.observed, draws.shifted), p_value(draws.observed, draws.permuted)),
          shifted.add(draws.observed, draws.shifted),
          permuted.add(draws.observed, draws.permuted)};
}

void FlowFamily::merge(const FlowFamily& other) {
  shifted.merge(other.shifted);
  permuted.merge(other.permuted);
}

double FlowFamily::adjusted(double shifted_score, double permuted_score) const {
  return std::max(shifted.adjusted(shifted_score), permuted.adjusted(permuted_score));
}

}  // namespace storedinfo
