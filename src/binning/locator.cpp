#include "binning/locator.h"

#include <cmath>
#include <cstring>
#include <utility>

#include "binning/series.h"
#include "support/tuned.h"

namespace storedinfo {
namespace {

constexpr std::uint32_t kBitsOfOne = 0x3f800000;  // As a float.

// The grid affects only the speed. It is finest across this share of the thresholds.
constexpr std::size_t kCrowdOneIn = 8;

// So many cells part nearly all thresholds, and stay in cache. Few values repay only a few cells.
constexpr std::size_t kCellsPerThreshold = 24;
constexpr std::size_t kSpareCells = 2048;
constexpr std::size_t kFewestCells = 8;

// A width and its reciprocal must both be finite.
constexpr double kWidest = 1e300;

// The grid reaches a little below the first inner threshold, which so gets a cell of its own.
constexpr float kReachFactor = 1.01F;
constexpr float kReachBeyond = 0.5F;

}  // namespace

inline float Locator::Grid::distance(double value) const {
  return static_cast<float>((value - centre) * scale);
}

inline std::uint32_t Locator::Grid::steps(float distance) const {
  const float from_one = std::abs(distance) + 1;
  std::uint32_t bits = 0;
  std::memcpy(&bits, &from_one, sizeof bits);
  return (bits - kBitsOfOne) >> shift;
}

inline std::uint32_t Locator::Grid::cell(double value) const {
  float away = distance(value);
  away = away > low ? away : low;
  away = away < high ? away : high;
  return away < 0 ? offset - steps(away) : offset + steps(away);
}

// The outermost thresholds may lie far out, or at infinity, so the grid spans the inner ones.
void Locator::lay_grid(std::size_t most_cells) {
  const std::size_t count = thresholds_.size();
  const std::size_t crowd = std::max<std::size_t>(1, count / kCrowdOneIn);
  double centre = thresholds_[1];
  double width = count == 3 ? centre - thresholds_[0] : kInfinity;
  for (std::size_t i = 1; i + crowd + 1 < count; ++i) {
    const double span = thresholds_[i + crowd] - thresholds_[i];
    if (span > 0 && span < width) {
      centre = thresholds_[i + crowd / 2];
      width = span;
    }
  }
  grid_ = {centre, 1 / std::clamp(width, 1 / kWidest, kWidest)};
  grid_.low = std::min(0.0F, grid_.distance(thresholds_[1])) * kReachFactor - kReachBeyond;
  grid_.high = std::max(0.0F, grid_.distance(thresholds_[count - 2]));
  const std::uint32_t span = grid_.steps(grid_.low) + grid_.steps(grid_.high);
  while ((span >> grid_.shift) > most_cells) ++grid_.shift;
  grid_.offset = grid_.steps(grid_.low);
}

Locator::Locator(std::vector<double> thresholds, std::size_t values)
    : thresholds_(std::move(thresholds)) {
  const std::size_t count = thresholds_.size();
  if (count > 2)
    lay_grid(std::clamp(values, kFewestCells, kCellsPerThreshold * count + kSpareCells));
  below_cell_.reserve(grid_.cell(kInfinity) + 2);
  for (std::size_t i = 0; i < count; ++i) {
    below_cell_.resize(grid_.cell(thresholds_[i]) + 1, static_cast<std::uint16_t>(i));
  }
  below_cell_.resize(grid_.cell(kInfinity) + 2, static_cast<std::uint16_t>(count));

  std::size_t fullest = 0;
  for (const double threshold : thresholds_) {
    const std::uint32_t cell = grid_.cell(threshold);
    fullest = std::max<std::size_t>(fullest, below_cell_[cell + 1] - below_cell_[cell]);
  }
  while (2 * first_stride_ <= fullest) first_stride_ *= 2;
  // No value is at or above these, so every search stops short of them.
  thresholds_.resize(count + first_stride_, kNaN);
}

void Locator::locate(const double* values, std::size_t size, std::uint16_t* out) const {
  tuned([this, values, size, out, grid = grid_, widest = first_stride_] {
    std::array<std::uint32_t, kChunk> cells;
    for (std::size_t i = 0; i < size; ++i) cells[i] = grid.cell(values[i]);
    const double* thresholds = thresholds_.data();
    const std::uint16_t* below_cell = below_cell_.data();
    // Bisection, with no branch for the processor to mispredict.
    const auto advance = [thresholds](double value, std::size_t found, std::size_t stride) {
      return found + (stride & -static_cast<std::size_t>(value >= thresholds[found + stride - 1]));
    };
    // Every value takes each step in turn, so that none waits for its last.
#pragma GCC unroll 4
    for (std::size_t i = 0; i < size; ++i) {
      fetch_next_chunk(values + i);
      out[i] = advance(values[i], below_cell[cells[i]], widest);
    }
    for (std::size_t stride = widest / 2; stride > 0; stride /= 2) {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < size; ++i) out[i] = advance(values[i], out[i], stride);
    }
  });
}

}  // namespace storedinfo
