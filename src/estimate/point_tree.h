#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <utility>
#include <vector>

#include "support/workers.h"

namespace storedinfo {

// Coordinates are from 0 to 2^30, so distances are exact and sums of two do not overflow.
using Coordinate = std::int32_t;
constexpr unsigned kCoordinateBits = 30;

template <std::size_t Axes>
using Point = std::array<Coordinate, Axes>;

// A k-d tree under the maximum norm. It reorders its points so that near ones lie together.
template <std::size_t Axes>
class PointTree {
 public:
  PointTree(std::vector<Point<Axes>> points, std::size_t largest_leaf, Workers& workers)
      : points_(std::move(points)) {
    while ((points_.size() >> levels_) > largest_leaf) ++levels_;
    splits_.resize(std::size_t{1} << levels_);
    for (std::size_t level = 0; level < levels_; ++level) {
      const std::size_t nodes = std::size_t{1} << level;
      const std::size_t tasks = std::min(nodes, kTasksPerLevel);
      workers.run(tasks, 8 * static_cast<double>(points_.size()),
                  [&](std::size_t task, std::size_t) {
                    for (std::size_t i = 0; i < nodes / tasks; ++i)
                      split(level, task * (nodes / tasks) + i);
                  });
    }
  }

  const std::vector<Point<Axes>>& points() const { return points_; }

  // The distance to the farthest of the `nearest.size()` points nearest to one of `points()`,
  // which counts as one of them. `nearest` is working space.
  Coordinate reach(std::size_t index, std::vector<Coordinate>& nearest) const {
    std::fill(nearest.begin(), nearest.end(), std::numeric_limits<Coordinate>::max());
    search(1, points_[index], nearest);
    return nearest.back();
  }

  // Calls `visit(first, last)` on ranges of `points()` that between them hold every point strictly
  // within `reach` of `centre`.
  template <typename Visit>
  void each_near(const Point<Axes>& centre, Coordinate reach, Visit visit) const {
    std::array<std::size_t, 32> waiting;
    std::size_t depth = 0;
    for (std::size_t node = 1;; node = waiting[--depth]) {
      while (node < splits_.size()) {
        const Coordinate beyond = centre[splits_[node].axis] - splits_[node].at;
        node = 2 * node + static_cast<std::size_t>(beyond >= 0);
        waiting[depth] = node ^ 1U;
        depth += static_cast<std::size_t>(std::abs(beyond) < reach);
      }
      const std::size_t leaf = node - splits_.size();
      visit(start(levels_, leaf), start(levels_, leaf + 1));
      if (depth == 0) return;
    }
  }

 private:
  static constexpr std::size_t kTasksPerLevel = 64;

  struct Split {
    Coordinate at = 0;
    std::uint32_t axis = 0;
  };

  // The nodes at a level share the points equally, in order. Node 1 is the root.
  std::size_t start(std::size_t level, std::size_t nth) const {
    return (points_.size() * nth) >> level;
  }

  void split(std::size_t level, std::size_t nth) {
    Point<Axes>* first = points_.data() + start(level, nth);
    Point<Axes>* middle = points_.data() + start(level + 1, 2 * nth + 1);
    Point<Axes>* end = points_.data() + start(level, nth + 1);
    Point<Axes> low = *first;
    Point<Axes> high = *first;
    for (const Point<Axes>* point = first; point != end; ++point) {
#pragma GCC unroll 4
      for (std::size_t axis = 0; axis < Axes; ++axis) {
        low[axis] = std::min(low[axis], (*point)[axis]);
        high[axis] = std::max(high[axis], (*point)[axis]);
      }
    }
    std::uint32_t widest = 0;
    for (std::uint32_t axis = 1; axis < Axes; ++axis) {
      if (high[axis] - low[axis] > high[widest] - low[widest]) widest = axis;
    }
    std::nth_element(first, middle, end,
                     [widest](const auto& a, const auto& b) { return a[widest] < b[widest]; });
    splits_[(std::size_t{1} << level) + nth] = {(*middle)[widest], widest};
  }

  void search(std::size_t node, const Point<Axes>& point, std::vector<Coordinate>& nearest) const {
    if (node < splits_.size()) {
      const Split& cut = splits_[node];
      const Coordinate beyond = point[cut.axis] - cut.at;
      const std::size_t near_child = 2 * node + static_cast<std::size_t>(beyond >= 0);
      search(near_child, point, nearest);
      if (std::abs(beyond) < nearest.back()) search(near_child ^ 1U, point, nearest);
      return;
    }
    const std::size_t leaf = node - splits_.size();
    for (std::size_t i = start(levels_, leaf), end = start(levels_, leaf + 1); i < end; ++i) {
      Coordinate distance = 0;
#pragma GCC unroll 4
      for (std::size_t axis = 0; axis < Axes; ++axis) {
        distance = std::max(distance, std::abs(points_[i][axis] - point[axis]));
      }
      if (distance >= nearest.back()) continue;
      for (Coordinate& kept : nearest) {
        const Coordinate nearer = std::min(kept, distance);
        distance = std::max(kept, distance);
        kept = nearer;
      }
    }
  }

  std::vector<Point<Axes>> points_;
  std::size_t levels_ = 0;
  std::vector<Split> splits_;
};

}  // namespace storedinfo
