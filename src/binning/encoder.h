// Turning values into one byte each, given their bins.
#pragma once

#include "binning/edges.h"

namespace storedinfo {

// A value's bin, from 0, or a higher number that marks a gap. A gap is in no pair.
using Code = std::uint8_t;

// Why there were gaps.
struct LeftOut {
  std::size_t missing = 0;
  std::size_t outside = 0;

  std::size_t total() const { return missing + outside; }
  void operator+=(const LeftOut& other) {
    missing += other.missing;
    outside += other.outside;
  }
};

std::size_t count_gaps(const Code* codes, std::size_t size, Code gap);

// Writes each value's bin, or `gap`. `out` is the room that `fit_edges()` was given.
LeftOut encode(const Series& series, const Fit& fit, BinRule::Kind kind, Code gap, Code* out,
               Workers& workers);

// The numbers of the symbols that occur in a series, in ascending order; at least one.
std::vector<double> symbols_used(const Series& series);

// Writes each symbol's place in `used`, or the size of `used` for a gap.
LeftOut encode_symbols(const Series& series, const std::vector<double>& used, Code* out,
                       Workers& workers);

}  // namespace storedinfo
