#include "clock/ranks.h"

#include <numeric>

#include "clock/departures.h"

namespace storedinfo {
namespace {

// Each level's place must be learnt from its own values, so this takes more than a lattice does.
constexpr std::size_t kRuns = 16;

using Place = Levels::const_iterator;

double count_of(Place first, Place end) {
  return std::accumulate(first, end, 0.0,
                         [](double sum, const Level& level) { return sum + level.count; });
}

// The distance from some consecutive levels to the nearest other.
double room_around(Place first, Place end, const Levels& levels) {
  double room = kInfinity;
  if (first != levels.begin()) room = first->low - first[-1].high;
  return end == levels.end() ? room : std::min(room, end->low - end[-1].high);
}

// Cuts the levels at their widest gap, until each piece is narrow beside the room around it.
void add_clusters(Place first, Place end, const Levels& levels, double total, Levels& clusters) {
  constexpr double kNarrow = 0.4;      // Values within a seventh of a tick of their own.
  constexpr double kNearlyAll = 0.95;  // Beside an outlier, the whole series looks narrow.
  const Level whole{first->low, end[-1].high, count_of(first, end)};
  const bool narrow = whole.width() < kNarrow * room_around(first, end, levels);
  if (end - first == 1 || (narrow && whole.count < kNearlyAll * total)) {
    clusters.push_back(whole);
    return;
  }
  Place cut = first + 1;
  for (Place next = cut; next != end; ++next) {
    if (next->low - next[-1].high > cut->low - cut[-1].high) cut = next;
  }
  add_clusters(first, cut, levels, total, clusters);
  add_clusters(cut, end, levels, total, clusters);
}

// Whether each cluster is one tick that errors of timing have split into several `levels`. Those
// errors are alike for every tick, so each cluster's width gives the scale around it.
bool split_by_errors(const Levels& clusters, const Levels& levels, Sample sample) {
  std::vector<double> means(clusters.size());
  Levels split = clusters;
  for (const Level& level : levels) {
    const std::size_t rank = rank_of(level.low, clusters);
    means[rank] += level.low * level.count / clusters[rank].count;
    if (level.count == clusters[rank].count) split[rank].count = 0;
  }
  const auto usual = commonest(split);
  const double share = usual->width() / (usual->width() + room_around(usual, usual + 1, split));
  for (double& value : sample) {
    if (is_gap(value)) continue;
    const std::size_t rank = rank_of(value, clusters);
    const double departure =
        split[rank].count > 0 ? (value - means[rank]) / split[rank].width() : 0;
    value = static_cast<double>(rank) + share * departure;
  }
  return are_timing_errors(sample, false);
}

// Values that were rounded after they were scaled lie on a lattice, but skip some of its ticks. So
// do values that were set by design, but these do not tail off as timed ones do.
bool scaled_then_rounded(const Levels& levels, const Clock& lattice) {
  constexpr double kLeastEach = 5;  // With fewer values a level, ticks are skipped by chance.
  constexpr double kTail = 0.25;    // Of the commonest level's count.
  const auto top = commonest(levels);
  const auto skips = [&](Place upper) {
    return upper != levels.begin() && upper != levels.end() &&
           std::rint((upper->low - upper[-1].low) * lattice.rate) > 1;
  };
  return levels.size() > 2 && (skips(top) || skips(top + 1)) &&
         count_of(levels.begin(), levels.end()) >=
             kLeastEach * static_cast<double>(levels.size()) &&
         std::min(levels.front().count, levels.back().count) < kTail * top->count;
}

// A level reaches beyond its sampled values, since they seldom include its extremes. A mistyped
// value between two ticks is no level, as it would push them apart.
Levels as_ticks(const Levels& levels, double slack) {
  constexpr double kStray = 1.0 / 16;  // Of the count on either side.
  Levels ticks;
  for (auto level = levels.begin(); level != levels.end(); ++level) {
    const bool inner = level != levels.begin() && level + 1 != levels.end();
    if (inner && level->count <= kStray * std::min(level[-1].count, level[1].count)) continue;
    const double reach = level->width() + slack;
    ticks.push_back({level->low - reach, level->high + reach, level->count});
  }
  return ticks;
}

}  // namespace

Levels find_ranks(const Series& series, const Clock& lattice) {
  const Sample sample = draw_sample(series, kRuns);
  // The logarithm of one second is 0 with the errors of a larger number, so all share one slack.
  double largest = 0;
  for (const double value : sample) largest = std::max(largest, std::abs(value));
  const double slack = Clock{}.slack(std::min(largest, 1.0));
  const Levels levels = levels_of(sample, slack);
  if (levels.size() < 2) return {};
  const double total = count_of(levels.begin(), levels.end());
  Levels clusters;
  add_clusters(levels.begin(), levels.end(), levels, total, clusters);
  if (clusters.size() < levels.size() && split_by_errors(clusters, levels, sample)) {
    return as_ticks(clusters, slack);
  }
  const bool tied = 2 * static_cast<double>(levels.size()) <= total;
  const bool timed = lattice.ticks() ? scaled_then_rounded(levels, lattice) : tied;
  return timed ? as_ticks(levels, slack) : Levels{};
}

}  // namespace storedinfo
