#include "sets/ratings.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "estimate/tally.h"

namespace storedinfo {
namespace {

// Ratings are points of a scale if they take few values, or if each value has many probes.
constexpr std::size_t kPointsOfShortScale = 20;
constexpr std::size_t kPointsOfLongScale = 101;
constexpr std::size_t kProbesForEachPoint = 8;

// The old and the new probes that were given one rating.
struct Point {
  Count old_probes = 0;
  Count new_probes = 0;

  Count probes() const { return old_probes + new_probes; }
};

// Takes sorted ratings, and gives the points from lowest to highest.
std::vector<Point> count_points(const std::vector<double>& old_ratings,
                                const std::vector<double>& new_ratings) {
  std::vector<Point> points;
  auto next_old = old_ratings.begin();
  auto next_new = new_ratings.begin();
  while (next_old != old_ratings.end() || next_new != new_ratings.end()) {
    const double rating = std::min(next_old == old_ratings.end() ? kInfinity : *next_old,
                                   next_new == new_ratings.end() ? kInfinity : *next_new);
    Point& point = points.emplace_back();
    for (; next_old != old_ratings.end() && *next_old == rating; ++next_old) ++point.old_probes;
    for (; next_new != new_ratings.end() && *next_new == rating; ++next_new) ++point.new_probes;
  }
  return points;
}

// A rating given only once can show nothing, so continuous ratings are merged into quantile bins.
std::vector<Point> merge_fine_points(const std::vector<Point>& points, std::size_t probes) {
  const std::size_t well_filled = probes / kProbesForEachPoint;
  const bool short_scale = points.size() <= kPointsOfShortScale && points.size() < probes;
  if (short_scale || points.size() <= std::min(well_filled, kPointsOfLongScale)) return points;
  std::vector<Point> bins(std::clamp<std::size_t>(well_filled, 2, kPointsOfShortScale));
  std::size_t below = 0;
  for (const Point& point : points) {
    Point& bin = bins[(2 * below + point.probes()) * bins.size() / (2 * probes)];
    bin.old_probes += point.old_probes;
    bin.new_probes += point.new_probes;
    below += point.probes();
  }
  return bins;
}

double bits_a_probe(const std::vector<Point>& points) {
  Positions counts;
  for (const Point& point : points)
    counts.insert(counts.end(), {point.old_probes, point.new_probes});
  const Tally tally({counts.data(), 2, points.size(), 2});
  if (tally.pairs() < kFewestPairs) return kNaN;
  return std::min(tally.corrected() / tally.pairs(), tally.ceiling()) / kLn2;
}

}  // namespace

RatingMeasures measure_ratings(std::vector<double> old_ratings, std::vector<double> new_ratings,
                               Workers& workers) {
  if (old_ratings.empty() || new_ratings.empty()) return {};
  for (std::vector<double>* ratings : {&old_ratings, &new_ratings}) {
    workers.checkpoint();
    std::sort(ratings->begin(), ratings->end());
  }
  const std::vector<Point> points = count_points(old_ratings, new_ratings);
  double new_below = 0;
  double wins = 0;
  for (const Point& point : points) {
    wins += point.old_probes * (new_below + point.new_probes / 2.0);
    new_below += point.new_probes;
  }
  const std::size_t probes = old_ratings.size() + new_ratings.size();
  return {wins / (static_cast<double>(old_ratings.size()) * new_below),
          static_cast<double>(probes) * bits_a_probe(merge_fine_points(points, probes))};
}

}  // namespace storedinfo
