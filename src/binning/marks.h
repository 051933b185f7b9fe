// Visiting the few values of a chunk that a vector loop has picked out.
#pragma once

#include <cstring>

#include "binning/series.h"

namespace storedinfo {

constexpr std::size_t kMarksPerWord = 64;  // Marks are gathered into the bits of one word.

// A 1 for each marked value of a chunk, and a 0 for the others. The end is spare.
using Marks = std::array<std::uint8_t, kChunk + kMarksPerWord>;

// Calls `use(i)` for each marked value in turn. It steps through the marks a word at a time, since
// a branch on each could not be predicted.
template <typename Use>
void for_each_marked(Marks& marks, std::size_t size, Use use) {
  // Multiplying by this gathers a bit from each byte into the top one, on a little-endian
  // processor.
  constexpr std::uint64_t kGather = 0x0102040810204080;
  std::fill_n(&marks[size], kMarksPerWord, 0);
  for (std::size_t first = 0; first < size; first += kMarksPerWord) {
    std::uint64_t bits = 0;
#pragma GCC unroll 8
    for (std::size_t byte = 0; byte < kMarksPerWord; byte += sizeof bits) {
      std::uint64_t eight = 0;
      std::memcpy(&eight, &marks[first + byte], sizeof eight);
      bits |= (eight * kGather >> 56U) << byte;
    }
    for (; bits != 0; bits &= bits - 1) {
      use(first + static_cast<std::size_t>(__builtin_ctzll(bits)));
    }
  }
}

}  // namespace storedinfo
