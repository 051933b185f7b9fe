// A row that is no event at all, such as a key bounce, holds a marked NA. R treats it as any other
// NA and carries the mark through subsetting and saveRDS(). Our analyses step over it, whereas an
// ordinary NA is a gap that keeps its place. R/event-marks.R shows the mark to the user, and keeps
// it through rounding and text files.
#pragma once

#include <cstdint>
#include <cstring>

namespace storedinfo {

// R's NA is a NaN whose low word is 1954. The mark avoids the byte that haven uses for its tags.
constexpr std::uint64_t kSkippedBits = 0x7ff85300000007a2ULL;

inline double skipped_value() {
  double value = 0;
  std::memcpy(&value, &kSkippedBits, sizeof value);
  return value;
}

inline bool is_skipped(double value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  return bits << 1U == kSkippedBits << 1U;  // Arithmetic may flip the sign.
}

}  // namespace storedinfo
