// What a source adds to the target's own past. It is transfer entropy if the source is another
// series, and the gain of a history if it is an older value of the target.
//
// Bins hide part of a measured past, and a source that knows that part would seem to add to it. So
// the source loses whatever the past explains, and events are matched on what the past forecasts.
#pragma once

#include "estimate/column.h"

namespace storedinfo {

struct FlowTerms {
  const Column* source;
  Count first_back;  // The source's values lie from this many rows back to `last_back`.
  Count last_back;
  const Column* target;
  Count history;
  Known given;
  bool history_chosen =
      false;  // Whether it stands for the whole past, and not for that many values.
};

// Measured columns must be ranked, and so must any target that is forecast from several values.
class Flow {
 public:
  Flow(const FlowTerms& terms, Workers& workers);
  Flow(const Flow&) = delete;
  Flow& operator=(const Flow&) = delete;

  const Question& question() const { return question_; }
  const FlowTerms& terms() const { return terms_; }

  // The symbols whose states each have a level, and the measurements that the target is forecast
  // from. A measured target's last class has tables too, but no levels.
  const Known& known() const { return known_; }

  // By row. It is null if no measurement is known.
  const float* forecast() const { return forecast_.get(); }

 private:
  FlowTerms terms_;
  Known known_;
  std::vector<Binned> remainders_;
  Scores forecast_;
  Question question_;
};

}  // namespace storedinfo
