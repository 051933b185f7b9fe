#pragma once

#include "binning/binner.h"

namespace storedinfo {

struct NullModel {
  bool markov = false;
  std::size_t window = 0;  // Of the shuffles, in events.
  std::size_t surrogates = 0;
  std::uint64_t seed = 0;
};

// In bits, and NaN where there are too few pairs.
struct LagTest {
  double pairs = 0;
  double plugin = kNaN;
  double null_mean = kNaN;
  double null_lower = kNaN;  // The 5th percentile.
  double null_upper = kNaN;  // The 95th.
  double p_value = kNaN;
  double p_adjusted = kNaN;
};

std::vector<LagTest> test_lags(const Binned& binned, const Positions& lags, const NullModel& null,
                               Workers& workers);

}  // namespace storedinfo
