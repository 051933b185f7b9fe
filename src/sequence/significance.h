#pragma once

#include "resample/p_values.h"
#include "tables/joint.h"

namespace storedinfo {

struct NullModel {
  enum class Kind : std::uint8_t { kIndependent, kDrift, kMarkov };
  Kind kind = Kind::kIndependent;
  double window = kNaN;  // For kDrift: the rows shuffled together, or NaN to follow the sessions.
  std::size_t surrogates = 0;
  std::uint64_t seed = 0;
};

// In bits, and NaN where there are too few pairs.
struct LagTest : NullSummary {
  double pairs = 0;
  double sessions = 0;
  double pairs_per_cell = kNaN;
  double plugin = kNaN;  // Of one table for the whole group.
  double p_value = kNaN;
  double p_adjusted = kNaN;
  double clock_bound = 0;
  double leak_bound = 0;
  double window = kNaN;
};

// `binned` holds the bins of `series`. Values are shuffled among events that agree in the
// conditions `asked`, and in any `finer` ones.
std::vector<LagTest> test_lags(const Series& series, const Binned& binned, const Positions& lags,
                               const Terms& asked, const std::vector<Binned>& finer,
                               const NullModel& null, Workers& workers);

}  // namespace storedinfo
