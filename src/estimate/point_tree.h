#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "support/workers.h"

namespace storedinfo {

// Coordinates are from 0 to 2^30, so distances are exact and sums of two do not overflow.
using Point = std::array<std::int32_t, 2>;

// A k-d tree under the maximum norm. It reorders its points so that near ones lie together.
class PointTree {
 public:
  PointTree(std::vector<Point> points, Workers& workers);

  const std::vector<Point>& points() const { return points_; }

  // The distance to the farthest of the `nearest.size()` points nearest to one of `points()`,
  // which counts as one of them. `nearest` is working space.
  std::int32_t reach(std::size_t index, std::vector<std::int32_t>& nearest) const;

 private:
  struct Split {
    std::int32_t at = 0;
    std::uint32_t axis = 0;
  };

  // The nodes at a level share the points equally, in order. Node 1 is the root.
  std::size_t start(std::size_t level, std::size_t nth) const {
    return (points_.size() * nth) >> level;
  }
  void split(std::size_t level, std::size_t nth);
  void search(std::size_t node, const Point& point, std::vector<std::int32_t>& nearest) const;

  std::vector<Point> points_;
  std::size_t levels_ = 0;
  std::vector<Split> splits_;
};

}  // namespace storedinfo
