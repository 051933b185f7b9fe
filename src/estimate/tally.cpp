#include "estimate/tally.h"

#include <numeric>

#include "estimate/independence.h"
#include "support/counts.h"

namespace storedinfo {
namespace {

CountSums sums_over(Totals totals) {
  const CountLogTable& logs = CountLogTable::get();
  CountSums sums;
  for (const Count total : totals) sums += logs.weighted(total);
  return sums;
}

}  // namespace

Tally::Tally(Totals by_row, Totals by_column, const CountSums& cell_sums)
    : row_totals(by_row),
      column_totals(by_column),
      pairs(std::accumulate(by_column.begin(), by_column.end(), Count{0})),
      cells(cell_sums),
      rows(sums_over(by_row)),
      columns(sums_over(by_column)),
      whole(CountLogTable::get().weighted(pairs)) {}

double Tally::plugin() const {
  return varies() ? std::max(0.0, (cells.log - rows.log) + (whole.log - columns.log)) : 0;
}

Tally tally_pairs(const Count* table, std::size_t bins, Margins& margins) {
  return tuned([table, bins, rows = margins.data(), &logs = CountLogTable::get()] {
    Count* columns = rows + bins;
    std::fill_n(rows, bins, 0);
    CountSums sums;
    for (std::size_t column = 0; column < bins; ++column) {
      const Count* counts = table + column * (bins + 1);
      add_counts(counts, bins, rows);
      CountSums own;  // Short sums overlap in the processor, where one long one could not.
      Count total = 0;
      for (std::size_t row = 0; row < bins; ++row) {
        own += logs.weighted(counts[row]);
        total += counts[row];
      }
      columns[column] = total;
      sums += own;
    }
    return Tally({rows, bins}, {columns, bins}, sums);
  });
}

Tally tally_pairs(const SmallTable& table, Margins& margins) {
  return tuned([&table, rows = margins.data(), &logs = CountLogTable::get()] {
    constexpr std::uint64_t kEveryByte = 0x0101010101010101;
    const auto byte = [](std::uint64_t word, std::size_t place) {
      return static_cast<std::uint8_t>(word >> (8 * place));
    };
    Count* columns = rows + kSmallBins;
    std::uint64_t by_column = 0;
    CountSums sums;
    for (std::size_t row = 0; row < kSmallBins; ++row) {
      const auto* counts = reinterpret_cast<const std::uint8_t*>(&table[row]);
      CountSums own = logs.weighted(counts[0]);
      for (std::size_t i = 1; i < kSmallBins; ++i) own += logs.weighted(counts[i]);
      sums += own;
      rows[row] = byte(table[row] * kEveryByte, kSmallBins - 1);  // The sum of its bytes.
      by_column += table[row];
    }
    for (std::size_t column = 0; column < kSmallBins; ++column) {
      columns[column] = byte(by_column, column);
    }
    return Tally({rows, kSmallBins}, {columns, kSmallBins}, sums);
  });
}

void TableScore::add_slice(const Tally& tally) {
  if (tally.pairs == 0) return;
  const double uncertain = tally.whole.step - tally.columns.step;
  const auto states = static_cast<Count>(std::min(tally.rows.occupied, tally.columns.occupied));
  pairs += tally.pairs;
  entropy += tally.whole.log - tally.columns.log;
  corrected_entropy += uncertain;
  sources += tally.rows.occupied;
  ceiling = std::max(ceiling, CountLogTable::get()[states].log);
  influence += (tally.cells.influence - tally.rows.influence) +
               (tally.whole.influence - tally.columns.influence);
  if (!tally.varies()) return;
  varies = true;
  plugin += tally.plugin();
  jackknife += tally.cells.step - tally.rows.step + uncertain;
  corrected += tally.cells.step -
               expected_under_independence(tally.row_totals, tally.column_totals, tally.pairs);
  free_cells += tally.cells.occupied - tally.rows.occupied - tally.columns.occupied + 1;
}

}  // namespace storedinfo
