#include "estimate/tally.h"

#include <numeric>

#include "estimate/null_cells.h"
#include "support/counts.h"
#include "support/tuned.h"

namespace storedinfo {

Tally::Tally(const TableView& table) : height_(table.rows), totals_(table.rows + table.columns) {
  constexpr std::size_t kUsualBins = 8;
  tuned([this, table, &logs = CountLogTable::get()] {
    const auto add_up = [&](std::size_t height, std::size_t width) {
      Count* rows = totals_.data();
      Count* columns = rows + height;
      Count most = 0;
      for (std::size_t column = 0; column < width; ++column) {
        const Count* counts = table.counts + column * table.stride;
        add_counts(counts, height, rows);
        columns[column] = std::accumulate(counts, counts + height, Count{0});
        most = std::max(most, columns[column]);
      }
      pairs_ = std::accumulate(columns, columns + width, Count{0});
      cells_ = logs.add_up(table.counts, height, most, width, table.stride);
      rows_ = logs.add_up(rows, height, pairs_);
      columns_ = logs.add_up(columns, width, most);
      whole_ = logs.weighted(pairs_);
    };
    // Constants unroll the loops.
    const bool usual = table.rows == kUsualBins && table.columns == kUsualBins;
    usual ? add_up(kUsualBins, kUsualBins) : add_up(table.rows, table.columns);
  });
}

double Tally::plugin() const {
  return varies() ? std::max(0.0, (cells_.log - rows_.log) + entropy()) : 0;
}

double Tally::jackknife() const {
  return varies() ? cells_.step - rows_.step + jackknife_entropy() : 0;
}

double Tally::corrected() const {
  if (!varies()) return 0;
  return cells_.step - expected_under_independence(row_totals(), column_totals(), pairs_);
}

double Tally::ceiling() const {
  return CountLogTable::get()[static_cast<Count>(std::min(rows_.occupied, columns_.occupied))].log;
}

}  // namespace storedinfo
