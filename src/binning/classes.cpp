#include "binning/classes.h"

#include <numeric>

#include "binning/marks.h"

namespace storedinfo {
namespace {

// These affect only the speed. Cells are weighed in blocks that hold this many sampled values.
constexpr std::size_t kSampledPerBlock = 8;

// Over the root of the sample's size, three standard errors of its median's rank.
constexpr double kDoubt = 1.5;

// A block near an edge may hold more than its sample shows. Those far from any need few classes.
constexpr double kUnseen = 2;
constexpr double kFarWeight = 1.0 / 32;

// Fixed point keeps the classes in order, whatever the rounding.
constexpr unsigned kFractionBits = 16;

// About one value in this many shares a class with an edge.
constexpr std::size_t kValuesPerDoubt = 32;

}  // namespace

Classes::Classes(const Grid& grid, const std::vector<double>& sample, std::size_t bins)
    : grid_(grid), by_cell_(grid.cells() + 1, kNotFinite) {
  // Each block of cells gets classes in proportion to its sampled values.
  const std::size_t width = grid.cells() * kSampledPerBlock / sample.size() + 1;
  std::vector<double> weights(grid.cells() / width + 1);
  for (const double value : sample) ++weights[static_cast<Count>(grid.cell(value)) / Count(width)];
  const auto total = static_cast<double>(sample.size());
  const double doubt = kDoubt / std::sqrt(total);
  const auto edges_below = [count = static_cast<double>(bins)](double share) {
    return std::clamp(std::floor(share * count), 0.0, count - 1);
  };
  double below = 0;
  for (double& weight : weights) {
    const bool near = edges_below(below - doubt) < edges_below(below + weight / total + doubt);
    below += weight / total;
    weight = near ? weight + kUnseen : weight * kFarWeight;
  }
  const double scale = (kNotFinite - 1) / std::accumulate(weights.begin(), weights.end(), 0.0);
  Count place = 0;
  for (std::size_t first = 0; first < grid.cells(); first += width) {
    const auto step = static_cast<Count>(weights[first / width] * scale * (1U << kFractionBits) /
                                         static_cast<double>(width));
    std::uint8_t* out = &by_cell_[first];
    for (std::size_t left = std::min(width, grid.cells() - first); left > 0; --left) {
      *out++ = static_cast<std::uint8_t>(place >> kFractionBits);
      place += step;
    }
  }
}

Classes::Doubts Classes::find_doubts(const Series& series, const std::uint8_t* classes,
                                     const Part& part) const {
  Positions positions;
  positions.reserve(kChunk + (part.end - part.begin) / kValuesPerDoubt);
  Marks marks;
  std::array<Count, kChunk> marked;
  for (std::size_t at = part.begin; at < part.end; at += kChunk) {
    const std::size_t size = std::min(kChunk, part.end - at);
    tuned([edges = doubtful, in = classes + at, size, out = marks.data()] {
      for (std::size_t i = 0; i < size; ++i) {
        std::uint8_t matches = 0;
        for (const std::uint8_t edge : edges) matches |= -static_cast<int>(in[i] == edge);
        out[i] = matches & 1U;
      }
    });
    Count* end = marked.data();
    for_each_marked(marks, size, [&](std::size_t i) { *end++ = static_cast<Count>(at + i); });
    positions.insert(positions.end(), marked.data(), end);
  }
  // In a loop of their own, many values can be on their way from memory at once.
  std::vector<double> values(positions.size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = series[positions[i]];
  return {std::move(positions), std::move(values)};
}

}  // namespace storedinfo
