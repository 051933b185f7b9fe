// The fast path for the commonest question: the pairs of one series at one or many lags.
#pragma once

#include <functional>

#include "support/matrix.h"
#include "support/tuned.h"
#include "tables/blocks.h"
#include "tables/mask.h"
#include "tables/table.h"

namespace storedinfo {

// A pair's place in a table of side() rows (the earlier code) and side() columns (the later).
// The last row and column are spare. Pairs that hold a gap may be counted there.
using Cell = std::uint16_t;
using Table = arma::Mat<Count>;

// Calls `visit(cells, size, position)` on the pairs that start from `begin` to `end`, a chunk at a
// time. A pair that spans two stretches ends in a gap.
template <typename Visit>
void visit_pairs(const Codes& codes, std::size_t lag, std::size_t begin, std::size_t end,
                 Visit visit) {
  end = std::min(end, codes.size() - std::min(lag, codes.size()));
  const auto side = static_cast<Cell>(codes.side());
  std::array<Cell, kChunk> cells;
  CodeChunk buffer;
  for (; begin < end; begin += kChunk) {
    const std::size_t size = std::min(kChunk, end - begin);
    const Code* earlier = codes.values + begin;
    const Code* later = mask_breaks(codes, begin, lag, earlier + lag, size, buffer);
    for (std::size_t i = 0; i < size; ++i) {
      cells[i] = static_cast<Cell>(later[i] * side + earlier[i]);
    }
    visit(cells.data(), size, begin);
  }
}

// Calls `use(index of the lag, counts)` for every lag, perhaps on several threads. The counts have
// a column of side()^2 cells for each block, which holds the pairs that start from blocks[b] to
// blocks[b + 1]. Only a few lags' counts exist at a time. `fitting` is the nanoseconds that
// `use` takes beyond a pass over the cells.
void for_each_table(const Codes& codes, const Positions& lags, const Positions& blocks,
                    double fitting, Workers& workers,
                    const std::function<void(std::size_t, const Table&)>& use);

// A square table without its spare row and column.
inline TableView without_gaps(const Count* table, const Codes& codes) {
  return {table, codes.bins, codes.bins, codes.side()};
}

// The square table of one lag over the whole series.
Table count_pairs(const Codes& codes, Count lag, Workers& workers);

// The square table that some blocks add up to.
Table add_blocks(const Table& by_block, std::size_t side);

}  // namespace storedinfo
