#include "estimate/neighbours.h"

#include <cmath>
#include <numeric>

#include "estimate/estimate.h"
#include "estimate/point_tree.h"
#include "support/random.h"

namespace storedinfo {
namespace {

constexpr std::int32_t kGap = -1;
constexpr unsigned kScoreBits = 30;

struct Event {
  double value;
  Count position;
};

using Events = std::vector<Event>;

void sort_events(Events& events, Workers& workers) {
  std::size_t comparisons = 0;
  std::sort(events.begin(), events.end(), [&](const Event& a, const Event& b) {
    if (++comparisons % (kChunk * kChunk) == 0) workers.checkpoint();
    return a.value < b.value;
  });
}

// Replaces sorted values by 0, 1, 2, ..., with one number for each tie. Returns a hash of the
// series of those numbers, which neither rounding noise nor an increasing map can change.
std::uint64_t number_ties(Events& events, const Clock& clock) {
  std::uint64_t hash = 0;
  std::uint64_t distinct = 0;
  double ceiling = -kInfinity;
  for (Event& event : events) {
    if (event.value > ceiling) {
      ceiling = event.value + clock.slack(event.value);
      ++distinct;
    }
    event.value = static_cast<double>(distinct - 1);
    hash += mix_bits(distinct << 32U | event.position);
  }
  return hash;
}

// Counts the points in a range of one coordinate, in constant time.
class Margin {
 public:
  Margin(const std::vector<Point>& points, std::size_t axis) : sorted_(points.size()) {
    while ((std::size_t{1} << (kScoreBits - shift_)) > points.size()) ++shift_;
    starts_.resize((std::size_t{1} << (kScoreBits - shift_)) + 2);
    for (const Point& point : points) ++starts_[bucket(point[axis]) + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const Point& point : points) sorted_[starts_[bucket(point[axis]) + 1]++] = point[axis];
    for (std::size_t i = 0; i + 2 < starts_.size(); ++i) {
      std::sort(sorted_.data() + starts_[i], sorted_.data() + starts_[i + 1]);
    }
  }

  // How many lie strictly within `reach` of `centre`.
  std::size_t within(std::int32_t centre, std::int32_t reach) const {
    return below(centre + reach) - below(centre - reach + 1);
  }

 private:
  std::size_t bucket(std::int32_t score) const { return static_cast<std::size_t>(score) >> shift_; }

  std::size_t below(std::int32_t score) const {
    if (score <= 0) return 0;
    if (score >= (1 << kScoreBits)) return sorted_.size();
    const Count* bounds = &starts_[bucket(score)];
    return std::lower_bound(sorted_.data() + bounds[0], sorted_.data() + bounds[1], score) -
           sorted_.data();
  }

  unsigned shift_ = 0;
  std::vector<Count> starts_;
  std::vector<std::int32_t> sorted_;
};

std::vector<Point> pairs_at(const std::vector<std::int32_t>& scores, const Positions& session_ends,
                            std::size_t lag) {
  std::vector<Point> points;
  points.reserve(scores.size());
  std::size_t begin = 0;
  for (const std::size_t end : session_ends) {
    for (std::size_t i = begin + lag; i < end; ++i) {
      if (scores[i - lag] != kGap && scores[i] != kGap) {
        points.push_back({scores[i - lag], scores[i]});
      }
    }
    begin = end;
  }
  return points;
}

double kraskov_bits(std::vector<Point> points, std::size_t neighbours, Workers& workers) {
  const std::size_t size = points.size();
  // Euler's constant cancels, so harmonic numbers stand for the digamma function.
  std::vector<double> digamma(size + 1);
  for (std::size_t i = 2; i <= size; ++i) {
    digamma[i] = digamma[i - 1] + 1 / static_cast<double>(i - 1);
  }
  const PointTree tree(std::move(points), workers);
  const Margin earlier(tree.points(), 0);
  workers.checkpoint();
  const Margin later(tree.points(), 1);

  // Fixed tasks keep the order of the sum, and so the result, the same on any number of threads.
  std::vector<double> sums((size + kChunk - 1) / kChunk);
  workers.run(sums.size(), 300 * static_cast<double>(size), [&](std::size_t task, std::size_t) {
    std::vector<std::int32_t> nearest(neighbours + 1);
    double sum = 0;
    for (std::size_t i = task * kChunk; i < std::min(size, (task + 1) * kChunk); ++i) {
      const Point& point = tree.points()[i];
      const std::int32_t reach = tree.reach(i, nearest);
      sum += digamma[earlier.within(point[0], reach)] + digamma[later.within(point[1], reach)];
    }
    sums[task] = sum;
  });
  const double mean = std::accumulate(sums.begin(), sums.end(), 0.0) / static_cast<double>(size);
  return (digamma[neighbours] + digamma[size] - mean) / kLn2;
}

}  // namespace

// Information survives any increasing map, so ranks take the place of values and tame heavy tails.
// Evenly spaced ranks would tie in distance and bias the counts, so they are spaced as a sorted
// uniform sample is.
Scores uniform_scores(const Series& series, Workers& workers) {
  Events events;
  events.reserve(series.size);
  for (Count i = 0; i < series.size; ++i) {
    if (std::isfinite(series[i])) events.push_back({series[i], i});
  }
  sort_events(events, workers);
  // One stream for all series would give them all the same error, which no average would remove.
  const std::uint64_t seed = number_ties(events, series.clock);
  const double distinct = events.empty() ? 0 : events.back().value + 1;
  if (distinct < static_cast<double>(events.size())) {
    for (Event& event : events) {
      event.value += static_cast<double>(mix_bits(seed + event.position) >> 11U) * 0x1p-54;
    }
    sort_events(events, workers);
  }

  Random random(seed, 0);
  const auto spacing = [&] { return -std::log(1 - random.uniform()); };
  double total = 0;
  for (Event& event : events) event.value = total += spacing();
  workers.checkpoint();
  const double scale =
      static_cast<double>((1U << kScoreBits) - events.size() - 1) / (total + spacing());
  std::vector<std::int32_t> scores(series.size, kGap);
  std::int32_t rank = 0;  // Added so that no two scores are equal.
  for (const Event& event : events) {
    scores[event.position] = static_cast<std::int32_t>(event.value * scale) + rank++;
  }
  return {std::move(scores), distinct > 1};
}

std::vector<NeighbourEstimate> neighbour_profile(const Series& series, const Layout& layout,
                                                 const Positions& lags, std::size_t neighbours,
                                                 Workers& workers) {
  const Scores scores = uniform_scores(series, workers);
  std::vector<NeighbourEstimate> estimates(lags.size());
  // Threads share out the lags of a short series, and the points of a long one.
  const double cost =
      series.size > 16 * kChunk ? 0 : 400.0 * static_cast<double>(series.size * lags.size());
  workers.run(lags.size(), cost, [&](std::size_t i, std::size_t /*worker*/) {
    std::vector<Point> points = pairs_at(scores.values, layout.stretch_ends, lags[i]);
    estimates[i].pairs = static_cast<double>(points.size());
    if (points.size() <= neighbours || points.size() < kFewestPairs) return;
    estimates[i].bits = scores.vary ? kraskov_bits(std::move(points), neighbours, workers) : 0;
  });
  return estimates;
}

}  // namespace storedinfo
