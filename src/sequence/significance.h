#pragma once

#include "estimate/column.h"
#include "resample/p_values.h"

namespace storedinfo {

struct NullModel {
  enum class Kind : std::uint8_t { kIndependent, kDrift, kMarkov };
  Kind kind = Kind::kIndependent;
  double window = kNaN;  // For kDrift: the rows shuffled together, or NaN to follow the sessions.
  std::size_t surrogates = 0;
  std::uint64_t seed = 0;
};

// The estimate, and the test of its `plugin`.
struct LagTest : Estimate, NullSummary {
  double p_value = kNaN;
  double p_adjusted = kNaN;
  double window = kNaN;
};

// Values are shuffled only among events that are alike in what is `given`.
std::vector<LagTest> test_lags(const Column& column, const Positions& lags, const Known& given,
                               const NullModel& null, Workers& workers);

}  // namespace storedinfo
