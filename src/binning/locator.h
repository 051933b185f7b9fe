#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace storedinfo {

// Finds values among sorted thresholds in about one step each, through a look-up grid.
class Locator {
 public:
  // `thresholds` holds at least two. `values` is how many will be located, which sizes the grid.
  Locator(std::vector<double> thresholds, std::size_t values);

  // For each of at most kChunk values, how many thresholds lie at or below it; 0 for NaN.
  void locate(const double* values, std::size_t size, std::uint16_t* out) const;

 private:
  // Cells widen with distance from where the thresholds crowd, as the bits of a float do, so that
  // heavy tails do not squeeze the rest into a few cells. A higher value never has a lower cell.
  struct Grid {
    double centre = 0;
    double scale = 1;
    float low = 0;
    float high = 0;
    std::uint32_t shift = 0;
    std::uint32_t offset = 0;

    float distance(double value) const;
    std::uint32_t steps(float distance) const;
    std::uint32_t cell(double value) const;
  };

  void lay_grid(std::size_t most_cells);

  std::vector<double> thresholds_;
  Grid grid_;
  std::vector<std::uint16_t> below_cell_;  // The number of thresholds in earlier cells.
  std::size_t first_stride_ = 1;           // Of a bisection that can cross the fullest cell.
};

}  // namespace storedinfo
