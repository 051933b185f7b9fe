// A first, rough sorting of a long series into one byte a value.
//
// It is written while the series is read for its quantiles. The later passes then read only the
// bytes, and look again at just the few values that share a class with an edge.
#pragma once

#include "binning/grid.h"

namespace storedinfo {

// A higher value never has a lower class.
class Classes {
 public:
  static constexpr std::uint8_t kNotFinite = 255;
  static constexpr std::size_t kMostEdges = 7;
  using Edges = std::array<std::uint8_t, kMostEdges>;

  // The classes are narrowest where `sample` suggests that the edges of `bins` bins will fall.
  Classes(const Grid& grid, const std::vector<double>& sample, std::size_t bins);

  const std::uint8_t* by_cell() const { return by_cell_.data(); }
  std::uint8_t of(double value) const { return by_cell_[grid_.cell(value)]; }

  // Marks the values whose class is one of `edges`.
  static void mark(const std::uint8_t* classes, std::size_t size, const Edges& edges, Marks& marks);

 private:
  Grid grid_;
  std::vector<std::uint8_t> by_cell_;
};

}  // namespace storedinfo
