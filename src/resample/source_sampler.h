// The two surrogates of a source. They move its values among a fixed set of events, and leave the
// target and the conditions alone.
#pragma once

#include <functional>

#include "resample/flow_test.h"
#include "resample/shuffler.h"
#include "tables/strata.h"

namespace storedinfo {

// A question's events, in time order.
struct FlowEvents {
  // Events are alike if they share a short window and the states of `symbols`, and are matched on
  // `forecast`, which may be null.
  FlowEvents(const Strata& strata, const Terms& symbols, const float* forecast, Workers& workers);

  std::size_t size() const { return rows.size(); }

  // The rows at which some equal parts of each stretch's events end. `parts(events)` is how many.
  Positions cuts(const std::function<std::size_t(std::size_t)>& parts) const;

  // Each event's state.
  Positions states_of(const States& states) const;

  const Layout& layout;
  std::size_t span;
  Positions rows;          // Of each event's target.
  Positions stretch_ends;  // In events.
  Positions set_of;        // Of alike events, from 0.
  std::size_t sets = 0;
};

// Takes the event whose source each event gets, and writes each statistic.
using Measure = std::function<void(const Count* donors, double* statistics)>;

// One surrogate rotates each stretch, which keeps the source's own memory. The other permutes it
// among alike events, which keeps slow trends and whatever the conditions tell about it. `measure`
// takes about `nanoseconds` an event, and is called on several threads.
FlowDraws draw_sources(const FlowEvents& events, const std::vector<FlowStatistic::Sides>& sides,
                       const Measure& measure, double nanoseconds, const SurrogatePlan& plan,
                       Workers& workers);

}  // namespace storedinfo
