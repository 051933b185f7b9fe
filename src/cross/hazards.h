// A table of how long each state lasted, and how many of the target's events ended it.
#pragma once

#include "cross/tracks.h"
#include "support/random.h"

namespace storedinfo {

// Rows are what is known without the source, and columns are the source's bins.
class Hazards {
 public:
  struct Cell {
    double exposure = 0;  // The time in the state, weighted by the baseline's rate.
    double events = 0;
  };

  Hazards(std::size_t rows, std::size_t columns) : columns_(columns), cells_(rows * columns) {}

  void clear() { std::fill(cells_.begin(), cells_.end(), Cell{}); }
  void operator+=(const Hazards& other);

  // Adds the time from `begin` to `end`, reading the source's track `ahead` ticks later.
  void add(const Piece* known, const Piece* source, Tick begin, Tick end, Tick ahead = 0) {
    const auto count = [&](Tick stop, Tick length, const Piece& row, const Piece& column) {
      Cell& cell = cells_[row.state * columns_ + column.state];
      cell.exposure += static_cast<double>(length) * row.rate;
      cell.events += static_cast<int>(row.event) & static_cast<int>(row.end == stop);
    };
    overlap(known, source, begin, end, ahead, count);
  }

  // Deals each row's events out again among its columns, in proportion to their exposure.
  void deal(Random& random);

  // The log likelihood, in nats, that the columns add to the rows.
  double gain() const;

  // The jackknife form of the gain, less its mean if events fell on each row's columns in
  // proportion to their exposure.
  double corrected_gain() const;

  // How much of the gain is due to a part of this table, to first order. The shares of parts that
  // make up the table add up to its gain.
  double share_of(const Hazards& part) const;

  // The cells with events, less one for each row that has any.
  double free_cells() const;

 private:
  // Calls `visit(first cell, the row's totals)` for each row that has events.
  template <typename Visit>
  void each_row(Visit visit) const;

  std::size_t columns_;
  std::vector<Cell> cells_;
};

}  // namespace storedinfo
