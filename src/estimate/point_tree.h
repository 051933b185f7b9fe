// A k-d tree under the maximum norm.
#pragma once

#include "binning/series.h"

namespace storedinfo {

// Coordinates are from 0 to 2^30, so distances are exact and sums of two do not overflow.
using Coordinate = std::int32_t;
constexpr unsigned kCoordinateBits = 30;

// One coordinate of each point, in time order.
using Axis = std::vector<Coordinate>;
using Axes = std::vector<const Axis*>;

constexpr std::size_t kMostAxes = 12;
using Point = std::array<Coordinate, kMostAxes>;

Point point_at(const Axes& axes, std::size_t index);

constexpr std::size_t kMostNeighbours = 200;

struct Neighbour {
  Coordinate distance;
  Count index;
};

// How many points are near on some axes, and how many of those are also near on each of two more.
struct NearCounts {
  Count known = 0;
  Count with_first = 0;
  Count with_second = 0;
};

class PointTree {
 public:
  // The tree divides the points along `axes`. It only carries the axes in `carried`.
  PointTree(const Axes& axes, std::size_t largest_leaf, Workers& workers, const Axes& carried = {});

  // The points in an order that keeps near ones together, and so is the quickest to search in.
  const Positions& order() const { return order_; }

  // Fills `nearest` with the points nearest to one, nearest first. It leaves out those within
  // `window` places of it in time, and itself.
  void find_nearest(const Point& centre, std::size_t index, std::size_t window,
                    std::vector<Neighbour>& nearest) const;

  // How many points lie strictly within `reach` of `centre`.
  std::size_t count_within(const Point& centre, Coordinate reach) const;

  // The same for a tree that carries two axes, whose coordinates come last in `centre`.
  NearCounts count_with_carried(const Point& centre, Coordinate reach) const;

 private:
  struct Split {
    Coordinate at = 0;
    std::uint32_t axis = 0;
  };

  // The nodes at a level share the points equally, in order. Node 1 is the root.
  std::size_t start(std::size_t level, std::size_t nth) const {
    return (order_.size() * nth) >> level;
  }
  void split(const Axes& axes, std::size_t level, std::size_t nth, std::uint64_t* keys);

  template <std::size_t kLanes, typename Reach, typename Visit>
  void each_near(const Point& centre, Reach reach, Visit visit) const;

  std::size_t dividing_axes_;
  std::size_t levels_ = 0;
  std::vector<Split> splits_;
  Positions order_;
  std::vector<Axis> columns_;  // In that order, with the carried ones last.
};

}  // namespace storedinfo
