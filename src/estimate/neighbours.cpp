#include "estimate/neighbours.h"

#include <numeric>

namespace storedinfo {
namespace {

// A search must look at each near point, whereas a count takes many at once.
constexpr std::size_t kSearchLeaf = 32;
constexpr std::size_t kCountLeaf = 128;

// Calls `task(begin, end)` on runs of points. Fixed runs keep the order of a sum, and so the
// result, the same on any number of threads.
constexpr std::size_t kRun = 256;
template <typename Task>
void each_run(std::size_t size, Workers& workers, Task task) {
  workers.run((size + kRun - 1) / kRun, 300 * static_cast<double>(size),
              [&](std::size_t run, std::size_t /*worker*/) {
                task(run * kRun, std::min(size, (run + 1) * kRun));
              });
}

// Calls `use(place in the tree's order, point, nearest)` for each point.
template <typename Use>
void each_neighbourhood(const Axes& axes, const Neighbourhood& around, Workers& workers, Use use) {
  const PointTree tree(axes, kSearchLeaf, workers);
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

// How many others lie strictly within a point's reach, among those too close to it in time.
std::size_t count_in_window(const Axes& axes, const Neighbour& centre, std::size_t window) {
  const std::size_t index = centre.index;
  const std::size_t end = std::min(index + window + 1, axes.front()->size());
  std::size_t found = 0;
  for (std::size_t other = index - std::min(index, window); other < end; ++other) {
    const auto within = [&](const Axis* axis) {
      return std::abs((*axis)[other] - (*axis)[index]) < centre.distance;
    };
    found += other != index && std::all_of(axes.begin(), axes.end(), within) ? 1 : 0;
  }
  return found;
}

// The mean over points of the digamma function of how many lie within its reach on some axes.
double mean_digamma(const Axes& axes, const std::vector<Neighbour>& reaches, std::size_t window,
                    const std::vector<double>& digamma, Workers& workers) {
  const std::size_t size = reaches.size();
  const auto mean_of = [&](auto count) {
    std::vector<double> sums((size + kRun - 1) / kRun);
    each_run(size, workers, [&](std::size_t begin, std::size_t end) {
      double sum = 0;
      for (std::size_t i = begin; i < end; ++i) {
        const std::size_t too_close = window > 0 ? count_in_window(axes, reaches[i], window) : 0;
        sum += digamma[count(reaches[i]) - too_close];
      }
      sums[begin / kRun] = sum;
    });
    return std::accumulate(sums.begin(), sums.end(), 0.0) / static_cast<double>(size);
  };
  if (axes.empty()) return digamma[size - 2 * window];
  if (axes.size() == 1) {
    const Margin margin(*axes[0]);
    return mean_of(
        [&](Neighbour own) { return margin.within((*axes[0])[own.index], own.distance); });
  }
  const PointTree tree(axes, kCountLeaf, workers);
  return mean_of(
      [&](Neighbour own) { return tree.count_within(point_at(axes, own.index), own.distance); });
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
  Axes known(axes.begin() + 2, axes.end());
  double nats =
      digamma[around.neighbours] + mean_digamma(known, reaches, around.window, digamma, workers);
  for (const std::size_t axis : {0, 1}) {
    known.push_back(axes[axis]);
    nats -= mean_digamma(known, reaches, around.window, digamma, workers);
    known.pop_back();
  }
  return nats / kLn2;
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
