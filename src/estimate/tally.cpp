#include "estimate/tally.h"

#include <numeric>

#include "estimate/independence.h"
#include "support/counts.h"

namespace storedinfo {

Tally tally_of(Totals rows, Totals columns, const CountSums& cells) {
  const CountLogTable& logs = CountLogTable::get();
  const Count pairs = std::accumulate(columns.begin(), columns.end(), Count{0});
  return {rows,
          columns,
          pairs,
          cells,
          logs.add_up(rows.counts, rows.size, pairs),
          logs.add_up(columns.counts, columns.size, pairs),
          logs.weighted(pairs)};
}

double Tally::plugin() const {
  return varies() ? std::max(0.0, (cells.log - rows.log) + (whole.log - columns.log)) : 0;
}

Tally tally_pairs(const Count* table, std::size_t bins, Margins& margins) {
  return tuned([table, bins, rows = margins.data(), &logs = CountLogTable::get()] {
    const auto tally = [&](std::size_t size) {
      Count* columns = rows + size;
      std::fill_n(rows, size, 0);
      Count most = 0;
      for (std::size_t column = 0; column < size; ++column) {
        const Count* counts = table + column * (size + 1);
        add_counts(counts, size, rows);
        columns[column] = std::accumulate(counts, counts + size, Count{0});
        most = std::max(most, columns[column]);
      }
      return tally_of({rows, size}, {columns, size},
                      logs.add_up(table, size, most, size, size + 1));
    };
    return bins == kSmallBins ? tally(kSmallBins) : tally(bins);  // A constant unrolls the loops.
  });
}

Tally tally_pairs(SmallTable table, Margins& margins) {
  return tuned([table, rows = margins.data(), &logs = CountLogTable::get()] {
    constexpr std::uint64_t kEveryByte = 0x0101010101010101;
    Count* columns = rows + kSmallBins;
    std::uint64_t by_column = 0;
    for (std::size_t bin = 0; bin < kSmallBins; ++bin) {
      rows[bin] = static_cast<Count>(table.row(bin) * kEveryByte >> 56U);  // The sum of its bytes.
      by_column += table.row(bin);
    }
    for (std::size_t bin = 0; bin < kSmallBins; ++bin)
      columns[bin] = by_column >> (8 * bin) & 0xffU;
    const auto* cells = reinterpret_cast<const std::uint8_t*>(table.words);
    return tally_of({rows, kSmallBins}, {columns, kSmallBins},
                    logs.add_up(cells, kSmallBins, 0xff, kSmallBins, kSmallBins * kSmallLags));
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
