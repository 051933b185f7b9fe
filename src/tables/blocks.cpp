#include "tables/blocks.h"

namespace storedinfo {

Positions cut_blocks(const Codes& codes) {
  const auto values_in = [&](std::size_t begin, std::size_t size) {
    return size - (codes.has_gaps ? count_gaps(codes.values + begin, size, codes.gap()) : 0);
  };
  const std::size_t size = codes.size();
  const std::size_t values = values_in(0, size);
  Positions cuts(kBlocks + 1);
  for (std::size_t block = 0; block <= kBlocks; ++block) {
    cuts[block] = static_cast<Count>(size * block / kBlocks);
  }
  // So few gaps cannot take over a quarter of any block.
  if (size - values < size / kBlocks / 4) return cuts;

  // Each step passes as many rows as the block still lacks values, so it never overshoots.
  std::size_t position = 0;
  std::size_t passed = 0;
  for (std::size_t block = 1; block < kBlocks; ++block) {
    for (const std::size_t goal = values * block / kBlocks; passed < goal;) {
      const std::size_t step = goal - passed;
      passed += values_in(position, step);
      position += step;
    }
    cuts[block] = static_cast<Count>(position);
  }
  return cuts;
}

}  // namespace storedinfo
