#include "estimate/point_tree.h"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <utility>

namespace storedinfo {
namespace {

constexpr std::size_t kLargestLeaf = 16;
constexpr std::size_t kTasksPerLevel = 64;

}  // namespace

PointTree::PointTree(std::vector<Point> points, Workers& workers) : points_(std::move(points)) {
  while ((points_.size() >> levels_) > kLargestLeaf) ++levels_;
  splits_.resize(std::size_t{1} << levels_);
  for (std::size_t level = 0; level < levels_; ++level) {
    const std::size_t nodes = std::size_t{1} << level;
    const std::size_t tasks = std::min(nodes, kTasksPerLevel);
    workers.run(tasks, 8 * static_cast<double>(points_.size()), [&](std::size_t task, std::size_t) {
      for (std::size_t i = 0; i < nodes / tasks; ++i) split(level, task * (nodes / tasks) + i);
    });
  }
}

void PointTree::split(std::size_t level, std::size_t nth) {
  Point* first = points_.data() + start(level, nth);
  Point* middle = points_.data() + start(level + 1, 2 * nth + 1);
  Point* end = points_.data() + start(level, nth + 1);
  Point low = *first;
  Point high = *first;
  for (const Point* point = first; point != end; ++point) {
    low = {std::min(low[0], (*point)[0]), std::min(low[1], (*point)[1])};
    high = {std::max(high[0], (*point)[0]), std::max(high[1], (*point)[1])};
  }
  const std::uint32_t axis = high[1] - low[1] > high[0] - low[0] ? 1 : 0;
  std::nth_element(first, middle, end,
                   [axis](const Point& a, const Point& b) { return a[axis] < b[axis]; });
  splits_[(std::size_t{1} << level) + nth] = {(*middle)[axis], axis};
}

void PointTree::search(std::size_t node, const Point& point,
                       std::vector<std::int32_t>& nearest) const {
  if (node < splits_.size()) {
    const Split& cut = splits_[node];
    const std::int32_t beyond = point[cut.axis] - cut.at;
    const std::size_t near_child = 2 * node + static_cast<std::size_t>(beyond >= 0);
    search(near_child, point, nearest);
    if (std::abs(beyond) < nearest.back()) search(near_child ^ 1U, point, nearest);
    return;
  }
  const std::size_t leaf = node - splits_.size();
  for (std::size_t i = start(levels_, leaf), end = start(levels_, leaf + 1); i < end; ++i) {
    std::int32_t distance =
        std::max(std::abs(points_[i][0] - point[0]), std::abs(points_[i][1] - point[1]));
    if (distance >= nearest.back()) continue;
    for (std::int32_t& kept : nearest) {
      const std::int32_t nearer = std::min(kept, distance);
      distance = std::max(kept, distance);
      kept = nearer;
    }
  }
}

std::int32_t PointTree::reach(std::size_t index, std::vector<std::int32_t>& nearest) const {
  std::fill(nearest.begin(), nearest.end(), std::numeric_limits<std::int32_t>::max());
  search(1, points_[index], nearest);
  return nearest.back();
}

}  // namespace storedinfo
