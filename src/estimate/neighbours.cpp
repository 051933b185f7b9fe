#include "estimate/neighbours.h"

#include <numeric>

namespace storedinfo {
namespace {

// A search along a few axes rules out most small leaves. Along more it must visit many, and is
// quicker with large ones, as a count always is.
constexpr std::size_t kFewAxes = 4;
constexpr std::size_t kSmallLeaf = 32;
constexpr std::size_t kLargeLeaf = 128;

// Roughly the least that a search or a count takes, in nanoseconds.
constexpr double kCostOfPoint = 300;

// Calls `task(begin, end)` on runs of points. Fixed runs keep the order of a sum, and so the
// result, the same on any number of threads.
constexpr std::size_t kRun = 256;
template <typename Task>
void each_run(std::size_t size, Workers& workers, Task task) {
  workers.run((size + kRun - 1) / kRun, kCostOfPoint * static_cast<double>(size),
              [&](std::size_t run, std::size_t /*worker*/) {
                task(run * kRun, std::min(size, (run + 1) * kRun));
              });
}

// Calls `use(place in the tree's order, point, nearest)` for each point.
template <typename Use>
void each_neighbourhood(const Axes& axes, const Neighbourhood& around, Workers& workers, Use use) {
  const PointTree tree(axes, axes.size() > kFewAxes ? kLargeLeaf : kSmallLeaf, workers);
  each_run(tree.order().size(), workers, [&](std::size_t begin, std::size_t end) {
    std::vector<Neighbour> nearest(around.neighbours);
    for (std::size_t place = begin; place < end; ++place) {
      const Count index = tree.order()[place];
      tree.find_nearest(point_at(axes, index), index, around.window, nearest);
      use(place, index, nearest);
    }
  });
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

// The points within one's reach that are too close to it in time. `axes` holds the pair first.
NearCounts count_in_window(const Axes& axes, const Neighbour& centre, std::size_t window) {
  const std::size_t index = centre.index;
  const std::size_t end = std::min(index + window + 1, axes.front()->size());
  NearCounts found;
  for (std::size_t other = index - std::min(index, window); other < end; ++other) {
    const auto within = [&](const Axis* axis) {
      return std::abs((*axis)[other] - (*axis)[index]) < centre.distance;
    };
    if (other == index || !std::all_of(axes.begin() + 2, axes.end(), within)) continue;
    ++found.known;
    found.with_first += within(axes[0]) ? 1 : 0;
    found.with_second += within(axes[1]) ? 1 : 0;
  }
  return found;
}

// Calls `count(own)` on each point, with its reach, and keeps what it returns.
template <typename Result, typename Counter>
std::vector<Result> count_each(const std::vector<Neighbour>& reaches, Workers& workers,
                               Counter count) {
  std::vector<Result> counts(reaches.size());
  each_run(reaches.size(), workers, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) counts[i] = count(reaches[i]);
  });
  return counts;
}

// How many lie within each point's reach on some axes.
std::vector<Count> count_near(const Axes& axes, const std::vector<Neighbour>& reaches,
                              Workers& workers) {
  if (axes.size() == 1) {
    const Margin margin(*axes[0]);
    return count_each<Count>(reaches, workers, [&](Neighbour own) {
      return margin.within((*axes[0])[own.index], own.distance);
    });
  }
  const PointTree tree(axes, kLargeLeaf, workers);
  return count_each<Count>(reaches, workers, [&](Neighbour own) {
    return tree.count_within(point_at(axes, own.index), own.distance);
  });
}

Axes joined(Axes axes, const Axes& more) {
  axes.insert(axes.end(), more.begin(), more.end());
  return axes;
}

// The counts in the conditions alone, and with each of a pair of axes. One pass over the
// conditions' tree gives all three. Along a single condition far too many points are near for that.
std::vector<NearCounts> count_in_margins(const Axes& known, const Axes& pair,
                                         const std::vector<Neighbour>& reaches, Workers& workers) {
  if (known.size() > 1) {
    const PointTree tree(known, kLargeLeaf, workers, pair);
    const Axes all = joined(known, pair);
    return count_each<NearCounts>(reaches, workers, [&](Neighbour own) {
      return tree.count_with_carried(point_at(all, own.index), own.distance);
    });
  }
  const std::vector<Count> alone = known.empty()
                                       ? std::vector<Count>(reaches.size(), reaches.size())
                                       : count_near(known, reaches, workers);
  const std::vector<Count> first = count_near(joined(known, {pair[0]}), reaches, workers);
  const std::vector<Count> second = count_near(joined(known, {pair[1]}), reaches, workers);
  std::vector<NearCounts> counts(reaches.size());
  for (std::size_t i = 0; i < counts.size(); ++i) counts[i] = {alone[i], first[i], second[i]};
  return counts;
}

}  // namespace

double neighbour_information(const Axes& axes, const Neighbourhood& around, Workers& workers) {
  // Each point, with the distance to its farthest neighbour. Near points come together.
  std::vector<Neighbour> reaches(axes.front()->size());
  each_neighbourhood(axes, around, workers, [&](auto place, Count index, const auto& nearest) {
    reaches[place] = {std::max(nearest.back().distance, 1), index};
  });
  // Euler's constant cancels, so harmonic numbers stand for the digamma function.
  std::vector<double> digamma(reaches.size() + 1);
  for (std::size_t i = 2; i < digamma.size(); ++i) {
    digamma[i] = digamma[i - 1] + 1 / static_cast<double>(i - 1);
  }
  const Axes known(axes.begin() + 2, axes.end());
  const std::vector<NearCounts> counts =
      count_in_margins(known, {axes[0], axes[1]}, reaches, workers);
  std::vector<double> sums((reaches.size() + kRun - 1) / kRun);
  each_run(reaches.size(), workers, [&](std::size_t begin, std::size_t end) {
    double sum = 0;
    for (std::size_t i = begin; i < end; ++i) {
      NearCounts close = count_in_window(axes, reaches[i], around.window);
      if (known.empty()) close.known = static_cast<Count>(2 * around.window);
      sum += digamma[counts[i].known - close.known] -
             digamma[counts[i].with_first - close.with_first] -
             digamma[counts[i].with_second - close.with_second];
    }
    sums[begin / kRun] = sum;
  });
  const double mean =
      std::accumulate(sums.begin(), sums.end(), 0.0) / static_cast<double>(reaches.size());
  return (digamma[around.neighbours] + mean) / kLn2;
}

Positions neighbours_of(const Axes& axes, const Neighbourhood& around, Workers& workers) {
  Positions all(axes.front()->size() * around.neighbours);
  each_neighbourhood(axes, around, workers, [&](auto /*place*/, Count index, const auto& nearest) {
    for (std::size_t k = 0; k < nearest.size(); ++k) {
      all[index * nearest.size() + k] = nearest[k].index;
    }
  });
  return all;
}

}  // namespace storedinfo
