#include "estimate/point_tree.h"

#include <cstring>
#include <numeric>

#include "support/tuned.h"

namespace storedinfo {
namespace {

// The points that are measured at once: one AVX2 register of them in a small leaf, four in a large.
constexpr std::size_t kFewLanes = 8;
constexpr std::size_t kManyLanes = 32;

constexpr Coordinate kFar = std::numeric_limits<Coordinate>::max();

// The axis along which a sample of some points spreads most.
std::uint32_t widest_axis(const Axes& axes, const Count* points, std::size_t size) {
  constexpr std::size_t kSampled = 16;
  std::uint32_t widest = 0;
  Coordinate most = -1;
  for (std::uint32_t axis = 0; axis < axes.size(); ++axis) {
    Coordinate low = kFar;
    Coordinate high = 0;
    for (std::size_t i = 0; i < size; i += size / kSampled + 1) {
      low = std::min(low, (*axes[axis])[points[i]]);
      high = std::max(high, (*axes[axis])[points[i]]);
    }
    if (high - low > most) widest = axis;
    most = std::max(most, high - low);
  }
  return widest;
}

}  // namespace

Point point_at(const Axes& axes, std::size_t index) {
  Point point{};
  for (std::size_t axis = 0; axis < axes.size(); ++axis) point[axis] = (*axes[axis])[index];
  return point;
}

PointTree::PointTree(const Axes& axes, std::size_t largest_leaf, Workers& workers,
                     const Axes& carried)
    : dividing_axes_(axes.size()), order_(axes.front()->size()) {
  const std::size_t size = order_.size();
  std::iota(order_.begin(), order_.end(), 0);
  while ((size >> levels_) > largest_leaf) ++levels_;
  splits_.resize(std::size_t{1} << levels_);
  std::vector<std::uint64_t> keys(size);
  for (std::size_t level = 0; level < levels_; ++level) {
    constexpr double kCostOfPoint = 8;  // In nanoseconds.
    const Parts nodes(std::size_t{1} << level, kCostOfPoint * static_cast<double>(size >> level),
                      workers);
    nodes.run([&](const Part& part) {
      for (std::size_t nth = part.begin; nth < part.end; ++nth) {
        split(axes, level, nth, keys.data());
      }
    });
  }
  for (const Axes* some : {&axes, &carried}) {
    for (const Axis* axis : *some) {
      Axis& column = columns_.emplace_back(size + kManyLanes);
      for (std::size_t i = 0; i < size; ++i) column[i] = (*axis)[order_[i]];
    }
  }
}

void PointTree::split(const Axes& axes, std::size_t level, std::size_t nth, std::uint64_t* keys) {
  const std::size_t first = start(level, nth);
  const std::size_t middle = start(level + 1, 2 * nth + 1);
  const std::size_t end = start(level, nth + 1);
  const std::uint32_t axis = widest_axis(axes, &order_[first], end - first);
  for (std::size_t i = first; i < end; ++i) {
    keys[i] = static_cast<std::uint64_t>((*axes[axis])[order_[i]]) << 32U | order_[i];
  }
  std::nth_element(keys + first, keys + middle, keys + end);
  for (std::size_t i = first; i < end; ++i) order_[i] = static_cast<Count>(keys[i]);
  splits_[(std::size_t{1} << level) + nth] = {static_cast<Coordinate>(keys[middle] >> 32U), axis};
}

// Calls `visit(place, distances)` on lanes that between them hold every point strictly within
// `reach()` of `centre`, the nearest leaves first. Lanes past a leaf's end are far away.
template <std::size_t kLanes, typename Reach, typename Visit>
void PointTree::each_near(const Point& centre, Reach reach, Visit visit) const {
  constexpr std::size_t kMostLevels = std::numeric_limits<Count>::digits;
  std::array<Neighbour, kMostLevels> waiting;  // Nodes, and how near they could come.
  std::size_t depth = 0;
  waiting[depth++] = {0, 1};
  while (depth > 0) {
    const Neighbour next = waiting[--depth];
    if (next.distance >= reach()) continue;
    std::size_t node = next.index;
    while (node < splits_.size()) {
      const Coordinate beyond = centre[splits_[node].axis] - splits_[node].at;
      node = 2 * node + static_cast<std::size_t>(beyond >= 0);
      waiting[depth] = {std::max(std::abs(beyond), next.distance), static_cast<Count>(node ^ 1U)};
      depth += static_cast<std::size_t>(std::abs(beyond) < reach());
    }
    const std::size_t end = start(levels_, node - splits_.size() + 1);
    for (std::size_t first = start(levels_, node - splits_.size()); first < end; first += kLanes) {
      std::array<Coordinate, kLanes> distances;
      const auto left = static_cast<Coordinate>(end - first);
      const auto lanes = static_cast<Coordinate>(kLanes);  // GCC 8 unrolls only to a plain bound.
#pragma GCC unroll 4
      for (Coordinate lane = 0; lane < lanes; ++lane) {
        distances[lane] = lane < left ? 0 : kFar;
      }
      for (std::size_t axis = 0; axis < dividing_axes_; ++axis) {
        const Coordinate* values = &columns_[axis][first];
        const Coordinate own = centre[axis];
        // As one loop, GCC would merge two axes' passes and vectorise neither.
        for (std::size_t block = 0; block < kLanes; block += kFewLanes) {
#pragma GCC unroll 1
          for (std::size_t lane = 0; lane < kFewLanes; ++lane) {
            Coordinate& distance = distances[block + lane];
            distance = std::max(distance, std::abs(values[block + lane] - own));
          }
        }
      }
      visit(first, distances);
    }
  }
}

void PointTree::find_nearest(const Point& centre, std::size_t index, std::size_t window,
                             std::vector<Neighbour>& nearest) const {
  // A key holds a distance above an index, so that keeping the least takes no branch.
  std::array<std::uint64_t, kMostNeighbours> keys;
  const std::size_t count = nearest.size();
  std::fill_n(keys.begin(), count, std::uint64_t{kFar} << 32U);
  Coordinate reach = kFar;
  const auto consider = [&](std::size_t first, const auto& distances) {
    unsigned near = 0;
    const std::size_t lanes = distances.size();
#pragma GCC unroll 4
    for (unsigned lane = 0; lane < lanes; ++lane) {
      near |= unsigned{distances[lane] < reach} << lane;
    }
    for (; near != 0; near &= near - 1) {
      const auto lane = static_cast<std::size_t>(__builtin_ctz(near));
      const Count other = order_[first + lane];
      if (other + window - index <= 2 * window) continue;
      std::uint64_t key = static_cast<std::uint64_t>(distances[lane]) << 32U | other;
      for (std::size_t k = 0; k < count; ++k) {
        const std::uint64_t nearer = std::min(keys[k], key);
        key = std::max(keys[k], key);
        keys[k] = nearer;
      }
    }
    reach = static_cast<Coordinate>(keys[count - 1] >> 32U);
  };
  const auto current_reach = [&] { return reach; };
  if (start(levels_, 1) > kManyLanes) {
    tuned([&] { each_near<kManyLanes>(centre, current_reach, consider); });
  } else {
    tuned([&] { each_near<kFewLanes>(centre, current_reach, consider); });
  }
  for (std::size_t k = 0; k < count; ++k) {
    nearest[k] = {static_cast<Coordinate>(keys[k] >> 32U), static_cast<Count>(keys[k])};
  }
}

std::size_t PointTree::count_within(const Point& centre, Coordinate reach) const {
  const auto fixed_reach = [reach] { return reach; };
  return tuned([&] {
    Count found = 0;
    each_near<kManyLanes>(centre, fixed_reach, [&](std::size_t /*first*/, const auto& distances) {
#pragma GCC unroll 4
      for (const Coordinate distance : distances) found += distance < reach ? 1 : 0;
    });
    return found;
  });
}

NearCounts PointTree::count_with_carried(const Point& centre, Coordinate reach) const {
  const auto fixed_reach = [reach] { return reach; };
  return tuned([&] {
    Count known = 0;
    Count with_first = 0;
    Count with_second = 0;
    each_near<kManyLanes>(centre, fixed_reach, [&](std::size_t first, const auto& distances) {
      const auto near_on = [&](std::size_t axis, std::size_t lane) {
        return Count{std::abs(columns_[axis][first + lane] - centre[axis]) < reach};
      };
#pragma GCC unroll 4
      for (std::size_t lane = 0; lane < kManyLanes; ++lane) {
        const Count near{distances[lane] < reach};
        known += near;
        with_first += near & near_on(dividing_axes_, lane);
        with_second += near & near_on(dividing_axes_ + 1, lane);
      }
    });
    return NearCounts{known, with_first, with_second};
  });
}

}  // namespace storedinfo
