// One column of a group as byte codes, binned stratum by stratum.
#pragma once

#include "binning/differences.h"
#include "binning/encoder.h"
#include "binning/layout.h"
#include "binning/persistence.h"
#include "clock/bound.h"
#include "support/bytes.h"

namespace storedinfo {

// A view of codes, cheap to copy. Surrogates swap in other values.
struct Codes {
  const Code* values;
  std::size_t bins;
  const Layout* layout;

  std::size_t size() const { return layout->size; }
  Code gap() const { return static_cast<Code>(bins); }
  std::size_t side() const { return bins + 1; }
};

struct Binned {
  // Who decided what a code stands for.
  enum class Origin : std::uint8_t { kUser, kDefaultBins, kFewValues };

  Bytes storage;
  Codes codes;
  Origin origin = Origin::kUser;
  std::size_t bins_used = 0;  // The most in any stratum. Ties can leave some codes unused.
  LeftOut left_out{};
  ClockBound clock_bound{};
  double correlation = 0;  // Of neighbouring bins.
  // Those of the first stratum. The outer edges of quantile bins are infinite. Symbols and few
  // values have an edge each, and the last one twice.
  std::vector<double> edges{};
  Differences differences{};
  Persistence persistence{};  // Within strata, if there are several.
  // For a condition: the same in half as many bins, which shows how much bins hide of it.
  std::unique_ptr<Binned> halved{};
  const Series* refinable = nullptr;  // Its values, if it may be given more bins.

  // Sets `differences`, and measures `persistence` within the strata that they leave.
  void set_differences(const Differences& found);
};

// Each stratum gets its own edges, if the rule fits them to the data. Strata too short for that
// share edges with their neighbours, unless they differ. Symbols need no rule.
Binned bin_series(const Series& series, const Layout& layout, const BinRule& rule,
                  Workers& workers);

// How many states a series has without bins: its symbols or its few values. 0 if it needs bins.
std::size_t own_states(const Series& series, Workers& workers);

// Gives `binned` its `halved` codes.
void add_halved(Binned& binned);

}  // namespace storedinfo
