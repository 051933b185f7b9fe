// What a question takes as known about each event. Whatever a measurement's bins hide of it passes
// for information, so the bins are as fine as the data allow, and what they still hide is gauged.
#pragma once

#include <optional>

#include "tables/joint.h"

namespace storedinfo {

// A group's conditions, binned, as terms at the target's own row. Few distinct values always keep a
// bin each. Under the default bins, long sessions get more bins than `rule` names.
class Conditions {
 public:
  Conditions(const std::vector<Series>& given, const Layout& layout, const BinRule& rule,
             Workers& workers);

  const Terms& terms() const { return terms_; }

 private:
  std::vector<Binned> binned_;
  Terms terms_;
};

// The question without those extra bins that its own events cannot fill.
Question affordable(Question question);

// The question with half the bins for each known measurement, if there is one.
std::optional<Question> coarser(Question question);

}  // namespace storedinfo
