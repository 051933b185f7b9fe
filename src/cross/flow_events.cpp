#include "cross/flow_events.h"

namespace storedinfo {

FlowEvents::FlowEvents(const Question& question, Workers& workers) : layout(question.layout()) {
  const std::size_t span = question.span();
  States source(span, 0, layout.size, layout.size);
  States known(span, 0, layout.size, layout.size);
  source.refine(question.source, workers);
  known.refine(question.known, workers);
  source_states = source.count();
  known_states = known.count();
  const Codes& target = question.target->codes;
  for (Positions* list : {&rows, &sources, &knowns}) list->reserve(source.numbers().size());
  for (std::size_t i = 0; i < source.numbers().size(); ++i) {
    const bool whole = source.numbers()[i] > 0 && known.numbers()[i] > 0;
    if (!whole || target.values[i + span] == target.gap()) continue;
    rows.push_back(static_cast<Count>(i + span));
    sources.push_back(source.numbers()[i] - 1);
    knowns.push_back(known.numbers()[i] - 1);
  }
}

Positions FlowEvents::counts_before(const Positions& ends) const {
  Positions counts;
  for (const Count end : ends) {
    counts.push_back(
        static_cast<Count>(std::lower_bound(rows.begin(), rows.end(), end) - rows.begin()));
  }
  return counts;
}

Positions FlowEvents::states_at(const Terms& terms, Workers& workers) const {
  States states(0, 0, layout.size, layout.size);
  states.refine(terms, workers);
  Positions found(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) found[i] = states.numbers()[rows[i]];
  return found;
}

SourceSampler FlowEvents::sampler(const Positions& table_ends) const {
  Positions conditions(rows.size());
  Positions numbers(known_states);  // From 1. Those of earlier tables are out of date.
  Count count = 0;
  std::size_t event = 0;
  for (const Count end : counts_before(table_ends)) {
    for (const Count earlier = count; event < end; ++event) {
      Count& number = numbers[knowns[event]];
      if (number <= earlier) number = ++count;
      conditions[event] = number - 1;
    }
  }
  return {conditions, count, counts_before(layout.session_ends)};
}

}  // namespace storedinfo
