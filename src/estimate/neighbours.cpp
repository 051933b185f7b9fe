#include "estimate/neighbours.h"

#include <numeric>
#include <type_traits>

#include "binning/series.h"
#include "support/tuned.h"

namespace storedinfo {
namespace {

using Axes = std::vector<const Axis*>;

// Leaves are searched point by point for neighbours, but counted several points at a time.
constexpr std::size_t kSearchLeaf = 16;
constexpr std::size_t kCountLeaf = 128;

// Calls `use(tree)` on a tree of at least two axes. Trees come in a few widths, padded with zeros.
template <std::size_t Width = 2, typename Use>
auto with_tree(const Axes& axes, std::size_t leaf, Workers& workers, Use use) {
  if constexpr (Width < kMostAxes) {
    if (axes.size() > Width)
      return with_tree<Width + (Width < 4 ? 1 : 4)>(axes, leaf, workers, use);
  }
  std::vector<Point<Width>> points(axes.front()->size());
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    for (std::size_t i = 0; i < points.size(); ++i) points[i][axis] = (*axes[axis])[i];
  }
  return use(PointTree<Width>(std::move(points), leaf, workers));
}

// Calls `task(begin, end)` on runs of points. Fixed runs keep the order of a sum, and so the
// result, the same on any number of threads.
template <typename Task>
void each_run(std::size_t size, double nanoseconds_each, Workers& workers, Task task) {
  workers.run((size + kChunk - 1) / kChunk, nanoseconds_each * static_cast<double>(size),
              [&](std::size_t run, std::size_t /*worker*/) {
                task(run * kChunk, std::min(size, (run + 1) * kChunk));
              });
}

// Each point's distance to its farthest neighbour. It reorders the points, near ones together.
Axis find_reaches(std::vector<Axis>& axes, std::size_t neighbours, Workers& workers) {
  Axes all;
  for (const Axis& axis : axes) all.push_back(&axis);
  Axis reaches(axes.front().size());
  with_tree(all, kSearchLeaf, workers, [&](const auto& tree) {
    each_run(reaches.size(), 300, workers, [&](std::size_t begin, std::size_t end) {
      std::vector<Coordinate> nearest(neighbours + 1);
      for (std::size_t i = begin; i < end; ++i) {
        reaches[i] = std::max(tree.reach(i, nearest), 1);
        for (std::size_t axis = 0; axis < axes.size(); ++axis)
          axes[axis][i] = tree.points()[i][axis];
        if (axes.size() > 4) workers.checkpoint();
      }
    });
  });
  return reaches;
}

// Counts the points in a range of one coordinate, in constant time.
class Margin {
 public:
  explicit Margin(const Axis& points) : sorted_(points.size()) {
    while ((std::size_t{1} << (kCoordinateBits - shift_)) > points.size()) ++shift_;
    starts_.resize((std::size_t{1} << (kCoordinateBits - shift_)) + 2);
    for (const Coordinate point : points) ++starts_[bucket(point) + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const Coordinate point : points) sorted_[starts_[bucket(point) + 1]++] = point;
    for (std::size_t i = 0; i + 2 < starts_.size(); ++i) {
      std::sort(sorted_.data() + starts_[i], sorted_.data() + starts_[i + 1]);
    }
  }

  // How many lie strictly within `reach` of `centre`.
  std::size_t within(Coordinate centre, Coordinate reach) const {
    return below(centre + reach) - below(centre - reach + 1);
  }

 private:
  std::size_t bucket(Coordinate score) const { return static_cast<std::size_t>(score) >> shift_; }

  std::size_t below(Coordinate score) const {
    if (score <= 0) return 0;
    if (score >= (1 << kCoordinateBits)) return sorted_.size();
    const Count* bounds = &starts_[bucket(score)];
    return std::lower_bound(sorted_.data() + bounds[0], sorted_.data() + bounds[1], score) -
           sorted_.data();
  }

  unsigned shift_ = 0;
  std::vector<Count> starts_;
  std::vector<Coordinate> sorted_;
};

// Counts the points in a box of several coordinates.
template <std::size_t Width>
class Boxes {
 public:
  explicit Boxes(const PointTree<Width>& tree) : tree_(tree) {
    for (std::size_t axis = 0; axis < Width; ++axis) {
      columns_[axis].reserve(tree.points().size() + kLanes);
      for (const Point<Width>& point : tree.points()) columns_[axis].push_back(point[axis]);
      columns_[axis].resize(tree.points().size() + kLanes);
    }
  }

  // How many lie strictly within `reach` of `centre`.
  std::size_t within(const Point<Width>& centre, Coordinate reach) const {
    return tuned([&] {
      std::array<Coordinate, kLanes> found{};
      tree_.each_near(centre, reach, [&](std::size_t first, std::size_t last) {
        for (; first < last; first += kLanes) {
          const auto left = static_cast<Coordinate>(last - first);
#pragma GCC unroll 1
          for (Coordinate lane = 0; lane < kLanes; ++lane) {
            Coordinate distance = 0;
#pragma GCC unroll 12
            for (std::size_t axis = 0; axis < Width; ++axis) {
              distance =
                  std::max(distance, std::abs((&columns_[axis][first])[lane] - centre[axis]));
            }
            found[lane] += static_cast<int>(distance < reach) & static_cast<int>(lane < left);
          }
        }
      });
      return static_cast<std::size_t>(std::accumulate(found.begin(), found.end(), 0));
    });
  }

  Point<Width> point(const Axes& axes, std::size_t index) const {
    Point<Width> point{};
    for (std::size_t axis = 0; axis < axes.size(); ++axis) point[axis] = (*axes[axis])[index];
    return point;
  }

 private:
  static constexpr Coordinate kLanes = 8;

  const PointTree<Width>& tree_;
  std::array<Axis, Width> columns_;
};

// The mean over points of the digamma function of how many lie within its reach on some axes.
double mean_digamma(const Axes& axes, const Axis& reaches, const std::vector<double>& digamma,
                    Workers& workers) {
  const std::size_t size = reaches.size();
  const auto mean_of = [&](double nanoseconds_each, auto count) {
    std::vector<double> sums((size + kChunk - 1) / kChunk);
    each_run(size, nanoseconds_each, workers, [&](std::size_t begin, std::size_t end) {
      double sum = 0;
      for (std::size_t i = begin; i < end; ++i) sum += digamma[count(i)];
      sums[begin / kChunk] = sum;
    });
    return std::accumulate(sums.begin(), sums.end(), 0.0) / static_cast<double>(size);
  };
  if (axes.empty()) return digamma[size];
  if (axes.size() == 1) {
    const Margin margin(*axes[0]);
    return mean_of(30, [&](std::size_t i) { return margin.within((*axes[0])[i], reaches[i]); });
  }
  return with_tree(axes, kCountLeaf, workers, [&](const auto& tree) {
    const Boxes boxes(tree);
    return mean_of(300, [&](std::size_t i) {
      if (axes.size() > 4) workers.checkpoint();
      return boxes.within(boxes.point(axes, i), reaches[i]);
    });
  });
}

}  // namespace

double neighbour_information(std::vector<Axis> axes, std::size_t neighbours, Workers& workers) {
  const Axis reaches = find_reaches(axes, neighbours, workers);
  // Euler's constant cancels, so harmonic numbers stand for the digamma function.
  std::vector<double> digamma(reaches.size() + 1);
  for (std::size_t i = 2; i < digamma.size(); ++i) {
    digamma[i] = digamma[i - 1] + 1 / static_cast<double>(i - 1);
  }
  Axes known;
  for (std::size_t axis = 2; axis < axes.size(); ++axis) known.push_back(&axes[axis]);
  double nats = digamma[neighbours] + mean_digamma(known, reaches, digamma, workers);
  for (const std::size_t axis : {0, 1}) {
    known.push_back(&axes[axis]);
    nats -= mean_digamma(known, reaches, digamma, workers);
    known.pop_back();
  }
  return nats / kLn2;
}

}  // namespace storedinfo
