// Fitting the edges of bins to values.
#pragma once

#include <optional>

#include "binning/classes.h"
#include "binning/layout.h"

namespace storedinfo {

// Each bin has a code in one byte, and so has a gap.
constexpr std::size_t kMostBins = 255;

struct BinRule {
  // kClasses is kQuantile, except that a tie goes wherever its middle falls.
  enum class Kind : std::uint8_t { kQuantile, kClasses, kLinear, kLog, kAt };
  Kind kind = Kind::kQuantile;
  std::size_t bins = 0;
  std::vector<double> breaks{};  // Every edge for kAt; otherwise the range, or nothing.
  bool by_default = false;       // The user did not choose the number of bins.

  bool fits_data() const { return breaks.empty(); }
  bool has_equal_counts() const { return kind == Kind::kQuantile || kind == Kind::kClasses; }
};

struct Fit {
  // One more edge than there are bins, in ascending order. A bin holds its lower edge, and the last
  // holds both. Ties can leave fewer bins than the rule asks for, and a constant series gets one.
  std::vector<double> edges;
  std::optional<Classes> classes{};  // Set if each value's class was written.
};

// `room` has a byte for each value, in which its class may be left for `encode()`.
Fit fit_edges(const Series& series, const BinRule& rule, std::uint8_t* room, Workers& workers);

// The lowest value of each bin, and then the lowest value past the last, allowing for rounding.
// Infinite values stay outside.
std::vector<double> thresholds_of(std::vector<double> edges, BinRule::Kind kind,
                                  const Clock& clock);

}  // namespace storedinfo
