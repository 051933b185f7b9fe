// How one group's rows are cut up. All of its columns share one layout.
#pragma once

#include "binning/series.h"

namespace storedinfo {

// The strata: what keeps its own level.
struct Within {
  enum class Kind : std::uint8_t { kSession, kRecord, kWindow };
  Kind kind = Kind::kSession;
  std::size_t window = 0;  // For kWindow: about this many rows.
};

// Each list holds the position after each piece's last row, and so ends with `size`.
struct Layout {
  Layout(Positions stretches, Positions sessions, const Within& within);

  std::size_t size;
  Positions stretch_ends;  // Unbroken runs of rows. No pair spans two.
  Positions session_ends;
  Positions stratum_ends;  // Sessions, windows or the record.
};

// Where piece `index` begins.
inline std::size_t begin_of(const Positions& ends, std::size_t index) {
  return index == 0 ? 0 : ends[index - 1];
}

// The ends of the pieces that two sets of cuts make together.
Positions cut_by_both(const Positions& ends, const Positions& other_ends);

// Each piece cut into equal windows of about `window` rows.
Positions cut_windows(const Positions& ends, std::size_t window);

}  // namespace storedinfo
