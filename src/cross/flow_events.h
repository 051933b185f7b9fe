// The events of a question, listed so that surrogates can move the source among them.
#pragma once

#include "resample/source_sampler.h"
#include "tables/joint.h"

namespace storedinfo {

struct FlowEvents {
  FlowEvents(const Question& question, Workers& workers);

  // How many events come before each of some ascending rows.
  Positions counts_before(const Positions& ends) const;

  // Each event's joint state of some other terms, at the target's own row.
  Positions states_at(const Terms& terms, Workers& workers) const;

  // Its conditions are the known states of each table, whose rows end at `table_ends`.
  SourceSampler sampler(const Positions& table_ends) const;

  const Layout& layout;
  Positions rows;     // Of each event's target, in order.
  Positions sources;  // Each event's state of the source, from 0.
  Positions knowns;   // The same for what is known.
  std::size_t source_states;
  std::size_t known_states;
};

}  // namespace storedinfo
