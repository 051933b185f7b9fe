// A first, rough sorting of a long series into one byte a value.
//
// It is written while the series is read for its quantiles. Only the few values that share a class
// with an edge are then read again, and every other value's class decides its bin.
#pragma once

#include "binning/grid.h"

namespace storedinfo {

// A higher value never has a lower class.
class Classes {
 public:
  static constexpr std::uint8_t kNotFinite = 255;  // The last class.
  static constexpr std::size_t kMostEdges = 7;     // The default bins have no more.
  using Edges = std::array<std::uint8_t, kMostEdges>;

  // The values of one part of the series that are in an edge's class.
  struct Doubts {
    Positions positions;
    std::vector<double> values;
  };

  // The classes are narrowest where `sample` suggests that the edges of `bins` bins will fall.
  Classes(const Grid& grid, const std::vector<double>& sample, std::size_t bins);

  const std::vector<std::uint8_t>& by_cell() const { return by_cell_; }
  std::uint8_t of(double value) const { return by_cell_[grid_.cell(value)]; }

  // Finds a part's doubts from the class of each value in the series.
  Doubts find_doubts(const Series& series, const std::uint8_t* classes, const Part& part) const;

  Edges doubtful{};
  std::vector<Doubts> doubts{};  // By part.

 private:
  Grid grid_;
  std::vector<std::uint8_t> by_cell_;
};

}  // namespace storedinfo
