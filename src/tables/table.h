#pragma once

#include "binning/series.h"

namespace storedinfo {

// The totals of a table's rows, or of its columns.
struct Totals {
  const Count* counts;
  std::size_t size;

  const Count* begin() const { return counts; }
  const Count* end() const { return counts + size; }
};

// Counts that are stored elsewhere, column by column. A row is a state of the source, and a column
// one of the target.
struct TableView {
  const Count* counts;
  std::size_t rows;
  std::size_t columns;
  std::size_t stride;  // From one column to the next.

  Count operator()(std::size_t row, std::size_t column) const {
    return counts[column * stride + row];
  }
};

}  // namespace storedinfo
