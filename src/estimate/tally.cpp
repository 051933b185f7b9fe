#include "estimate/tally.h"

#include <numeric>

#include "estimate/null_cells.h"
#include "support/counts.h"
#include "support/tuned.h"

namespace storedinfo {

Tally::Tally(const TableView& table) : height_(table.rows), totals_(table.rows + table.columns) {
  const CountLogTable& logs = CountLogTable::get();
  Count* rows = totals_.data();
  Count* columns = rows + table.rows;
  tuned([&] {
    for (std::size_t column = 0; column < table.columns; ++column) {
      const Count* counts = table.counts + column * table.stride;
      add_counts(counts, table.rows, rows);
      columns[column] = std::accumulate(counts, counts + table.rows, Count{0});
      pairs_ += columns[column];
      cells_ += logs.add_up(counts, table.rows);
    }
    rows_ = logs.add_up(rows, table.rows);
    columns_ = logs.add_up(columns, table.columns);
    whole_ = logs.weighted(pairs_);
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
