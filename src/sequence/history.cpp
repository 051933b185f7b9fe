#include "sequence/history.h"

#include <cmath>

#include "estimate/conditional.h"

namespace storedinfo {

std::vector<HistoryEstimate> history_profile(const Binned& binned, const Positions& depths,
                                             const Terms& given, Workers& workers) {
  std::vector<HistoryEstimate> estimates(depths.size());
  workers.run(depths.size(), 0, [&](std::size_t i, std::size_t /*worker*/) {
    Question whole{{}, &binned, given};
    for (Count back = 1; back <= depths[i]; ++back) whole.source.push_back({&binned, back});
    const Estimate estimate = conditional_information(whole, workers);
    Question oldest{{whole.source.back()}, &binned, given};
    oldest.known.insert(oldest.known.end(), whole.source.begin(), whole.source.end() - 1);
    const bool same = depths[i] == 1 || std::isnan(estimate.bits);
    estimates[i] = {estimate, same ? estimate : conditional_information(oldest, workers)};
  });
  return estimates;
}

}  // namespace storedinfo
