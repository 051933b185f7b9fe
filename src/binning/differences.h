// Whether sessions or windows differ so much that joining them would count that as information.
#pragma once

#include "binning/layout.h"

namespace storedinfo {

struct Codes;

struct Differences {
  const Positions* strata = nullptr;  // The layout's strata, if they differ.
  // Otherwise, if they are short: the most correlation that unseen differences could be adding.
  double hidden = 0;
};

// In how often they hold each code.
Differences differing_strata(const Codes& codes);

// The layout's strata, if they differ in that way among the rows with some one state of a
// condition; otherwise null.
const Positions* differing_in_a_state(const Codes& codes, const Codes& condition);

// As `differing_strata()`, for measurements that are not yet binned.
Differences differing_levels(const Series& series, const Layout& layout, Workers& workers);

}  // namespace storedinfo
