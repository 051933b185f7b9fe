// A group's columns, made ready once for all the questions that are asked of them.
#pragma once

#include "clock/bound.h"
#include "estimate/measurement.h"
#include "estimate/question.h"

namespace storedinfo {

class Column {
 public:
  Column(const Series& recorded, const Layout& layout, const BinRule& rule, Workers& workers);

  const Series& series() const { return ticks_.series(); }
  const Binned& binned() const { return binned_; }
  const Codes& codes() const { return binned_.codes; }
  const BinRule& rule() const { return *rule_; }

  // Whether it is regressed: it holds numbers, and the user has not tied its edges to their units.
  bool measured() const { return series().symbols == 0 && rule_->has_equal_counts(); }

  // Finds its normal scores, which only forecasts need.
  void rank(Workers& workers);
  const float* scores() const { return scores_.get(); }

  ClockBound clock() const;

 private:
  const BinRule* rule_;
  Ticks ticks_;
  Binned binned_;
  Scores scores_;
};

// What is taken as known at each event. Each state of the symbols gets a table. The measurements
// get matched sets, since bins would hide part of them.
struct Known {
  Terms symbols;
  Measurements measurements;

  bool empty() const { return symbols.empty() && measurements.empty(); }
  std::size_t reach() const;
};

// A group's `given` columns, as known at the target's own row.
class Conditions {
 public:
  Conditions(const std::vector<Series>& given, const Layout& layout, Workers& workers);

  const Known& known() const { return known_; }

  // Whether a target needs its scores, because several measurements must be weighed.
  bool need_forecast() const { return known_.measurements.size() > 1; }

 private:
  std::vector<Binned> symbols_;
  std::vector<Scores> scores_;
  Known known_;
};

// What to match the events of `levels` on: the one known measurement, or what several forecast of
// the target. It is null if none is known.
Scores forecast_of(const Column& target, const Known& known, const Strata& levels,
                   Workers& workers);

// The strata of the events that `source` and `target` make, in the pieces that end at `ends`.
Strata strata_given(const Terms& source, const Column& target, const Known& known,
                    const Positions& ends, std::size_t set_size, Workers& workers);

// What `source` tells about `target`, within sessions and beyond what is known.
Question ask(Terms source, const Column& target, const Known& known, Workers& workers,
             std::size_t set_size = kSetSize);

}  // namespace storedinfo
