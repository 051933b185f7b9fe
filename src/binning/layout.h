// How one group's rows are cut up. All of its columns share one layout.
#pragma once

#include "binning/series.h"

namespace storedinfo {

// What gets its own edges and table.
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
  Positions stratum_ends;   // Sessions, windows or the record. Those of a few rows are joined.
  Positions unjoined_ends;  // The strata before that joining; empty if it changed nothing.

  // The rows of the average stratum.
  double stratum_rows() const {
    return static_cast<double>(size) / static_cast<double>(stratum_ends.size());
  }

  // Once measured, and if stretches are short: the distance from each row to its stretch's end, up
  // to kMostRoom. With it, the pairs that span stretches can be masked without visiting each
  // stretch.
  static constexpr std::size_t kMostRoom = 255;
  void measure_room();
  const std::uint8_t* room() const { return room_.empty() ? nullptr : &room_[kPadding]; }

 private:
  static constexpr std::size_t kPadding = 32;
  std::vector<std::uint8_t> room_;
};

// Where piece `index` begins.
inline std::size_t begin_of(const Positions& ends, std::size_t index) {
  return index == 0 ? 0 : ends[index - 1];
}

// The rows of each piece.
Positions rows_of(const Positions& ends);

// A table needs this many pairs to stand alone, however few its cells.
constexpr double kLeastAlone = 64;

// A table that barely stands alone has the most bias, so strata that are alike join until they have
// this many times the least.
constexpr double kWellFilled = 64;

// The ends that remain when pieces smaller than `least` join their neighbours. A run of small
// pieces is closed at `times` that size.
Positions join_small(const Positions& ends, const Positions& sizes, double least, double times = 4);

}  // namespace storedinfo
