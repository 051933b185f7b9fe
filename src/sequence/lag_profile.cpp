#include "sequence/lag_profile.h"

#include <cmath>

#include "tables/counter.h"

namespace storedinfo {
namespace {

// Laid out as the table is, with 0 for gaps.
std::vector<float> influence_by_cell(const Table& table, const Tally& tally) {
  const Influence influence(tally);
  const std::size_t bins = tally.row_totals.size();
  std::array<double, 256> rows;
  for (std::size_t row = 0; row < bins; ++row) rows[row] = influence.row(row);
  std::vector<float> by_cell(table.n_elem);
  for (std::size_t column = 0; column < bins; ++column) {
    const Count* counts = table.colptr(column);
    float* out = &by_cell[column * (bins + 1)];
    const double shared = influence.column(column);
    for (std::size_t row = 0; row < bins; ++row) {
      out[row] = static_cast<float>(influence.cell(counts[row]) + rows[row] + shared);
    }
  }
  return by_cell;
}

Estimate estimate_lag(const Codes& codes, Count lag, const Table& by_block,
                      const Positions& blocks) {
  const Table table = add_blocks(by_block, codes.side());
  const Tally tally = tally_of(table.memptr(), codes.bins);
  Estimate estimate = estimate_information(tally);
  if (tally.pairs < kFewestPairs) return estimate;

  const std::vector<float> by_cell = influence_by_cell(table, tally);
  std::array<double, kBlocks> sums{};
  tuned([&, influence = by_cell.data()] {
    for (std::size_t block = 0; block < kBlocks; ++block) {
      if (by_block.n_cols == kBlocks) {
        // A block's counts fit an int, which converts in one instruction.
        const Count* counts = by_block.colptr(block);
        sums[block] = sum_terms(by_block.n_rows, [=](std::size_t cell) {
          return static_cast<float>(static_cast<int>(counts[cell])) * influence[cell];
        });
      } else {
        visit_pairs(codes, lag, blocks[block], blocks[block + 1],
                    [&](const Cell* cells, std::size_t size, std::size_t /*at*/) {
                      sums[block] +=
                          sum_terms(size, [=](std::size_t i) { return influence[cells[i]]; });
                    });
      }
    }
  });
  estimate.se = standard_error({sums, tally.free_cells()}, estimate.pairs);
  return estimate;
}

}  // namespace

std::vector<Estimate> lag_profile(const Binned& binned, const Positions& lags, Workers& workers) {
  const Codes& codes = binned.codes;
  const Positions blocks = cut_blocks(binned);
  // A table for each block saves a second pass over the pairs, unless the tables are the larger.
  const bool by_block = kBlocks * codes.side() * codes.side() <= 3 * codes.size;
  std::vector<Estimate> estimates(lags.size());
  for_each_table(codes, lags, by_block ? blocks : one_block(codes), workers,
                 [&](std::size_t i, const Table& counts) {
                   estimates[i] = estimate_lag(codes, lags[i], counts, blocks);
                 });
  return estimates;
}

std::vector<double> plugin_profile(const Codes& codes, const Positions& lags, Workers& workers) {
  std::vector<double> values(lags.size());
  for_each_table(codes, lags, one_block(codes), workers, [&](std::size_t i, const Table& counts) {
    values[i] = tally_of(counts.memptr(), codes.bins).plugin();
  });
  return values;
}

Count local_values(const Codes& codes, Count lag, double none, double* out, Workers& workers) {
  const Table table = count_pairs(codes, lag, workers);
  const Tally tally = tally_of(table.memptr(), codes.bins);
  std::vector<double> by_cell(table.n_elem, none);
  for (std::size_t column = 0; column < codes.bins; ++column) {
    const double later = static_cast<double>(tally.column_totals[column]) / tally.pairs;
    for (std::size_t row = 0; row < codes.bins; ++row) {
      const std::size_t cell = column * codes.side() + row;
      if (table[cell] > 0) by_cell[cell] = std::log2(table[cell] / (tally.row_totals[row] * later));
    }
  }
  std::fill_n(out, std::min<std::size_t>(lag, codes.size), none);
  Parts(codes.size, 1, workers).run([&](std::size_t /*part*/, std::size_t begin, std::size_t end) {
    visit_pairs(codes, lag, begin, end, [&](const Cell* cells, std::size_t size, std::size_t at) {
      for (std::size_t i = 0; i < size; ++i) out[at + lag + i] = by_cell[cells[i]];
    });
  });
  return tally.pairs;
}

}  // namespace storedinfo
