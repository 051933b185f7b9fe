#include "sequence/history.h"

#include "estimate/flow.h"
#include "sequence/lag_profile.h"

namespace storedinfo {

std::vector<HistoryEstimate> history_profile(Column& column, const Positions& depths,
                                             const Known& given, Workers& workers) {
  if (column.measured() && *std::max_element(depths.begin(), depths.end()) > 1) {
    column.rank(workers);
  }
  const ClockBound clock = column.clock();
  const double first_step = lag_profile(column, {1}, given, workers).front().correlation;
  std::vector<HistoryEstimate> estimates;
  for (const Count depth : depths) {
    workers.checkpoint();
    const Question asked = ask(past_of(column.codes(), 1, depth), column, given, workers);
    Estimate whole = estimate(asked, workers);
    allow_for(clock, 1, whole);
    Estimate gain = whole;
    if (depth > 1) {
      gain = estimate(Flow({&column, depth, depth, &column, depth - 1, given}, workers).question(),
                      workers);
      // A clock's errors make one step of memory seem to reach further.
      gain.clock_bound = clock.beyond_chain(depth, gain.pairs, first_step);
    }
    estimates.push_back({whole, gain});
  }
  return estimates;
}

}  // namespace storedinfo
