// In a short stratum, memory links the two halves much as a level of the stratum's own does. They
// are told apart by how alike the halves would be in a series with one step of memory.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace storedinfo {

constexpr std::size_t kMostOfHalf = 48;

// How many strata have halves of each length.
using HalfLengths = std::array<double, kMostOfHalf + 1>;

// As correlations.
struct Likeness {
  const HalfLengths& strata;
  double near;   // Of next-door values.
  double far;    // Of values from the two halves.
  double error;  // Of `far`, if values are independent.
};

// What is correlated: the values' ranks, or whether they have the same code.
enum class Shown : std::uint8_t { kRanks, kCodes };

struct Verdict {
  bool differ = false;
  double hidden = 0;  // The most correlation that their levels could be adding.
};

Verdict levels_or_memory(const Likeness& likeness, Shown shown);

}  // namespace storedinfo
