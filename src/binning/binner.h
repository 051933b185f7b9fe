#pragma once

#include "binning/series.h"
#include "support/bytes.h"

namespace storedinfo {

// A value's bin, from 0. The code after the last bin marks a gap, which joins no pair.
using Code = std::uint8_t;
constexpr int kMostBins = 255;

struct Codes {
  const Code* values;
  std::size_t size;
  std::size_t bins;
  const Positions& session_ends;
  // If sessions are short, the distance from each value to its session's end, up to kMostRoom.
  const std::uint8_t* room = nullptr;

  static constexpr std::size_t kMostRoom = 255;

  Code gap() const { return static_cast<Code>(bins); }
  std::size_t side() const { return bins + 1; }
};

struct BinRule {
  enum class Kind : std::uint8_t { kQuantile, kLinear, kLog, kAt, kSymbols };
  Kind kind = Kind::kQuantile;
  std::size_t bins = 0;
  // Every edge for kAt; otherwise the range, or nothing. Symbols are whole numbers in bins of
  // width 1.
  std::vector<double> breaks;
};

struct Binned {
  Bytes storage;
  Codes codes;
  std::vector<double> edges;  // The outer edges of quantile bins are infinite.
  std::vector<std::uint8_t> room{};
  std::size_t missing = 0;
  std::size_t outside = 0;
};

// Ties and unused symbols can leave fewer bins than the rule asks for; a constant series gets one.
Binned bin_series(const Series& series, const BinRule& rule, Workers& workers);

}  // namespace storedinfo
