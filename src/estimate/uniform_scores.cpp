#include "estimate/uniform_scores.h"

#include <cmath>

#include "binning/layout.h"
#include "binning/sorting.h"
#include "support/random.h"

namespace storedinfo {
namespace {

// The finite values' rows in ascending order, with a number from 1 for each tie.
struct Event {
  std::uint64_t key;
  Count row;
  double place = 0;
};

std::vector<Event> ranked_events(const Series& series, Workers& workers) {
  std::vector<Event> events(series.size);
  std::atomic<std::size_t> finite{0};
  rank_values(series, workers, [&](const RankedRun& run) {
    finite = run.total;
    for (std::size_t i = 0; i < run.size; ++i) {
      events[run.first_rank + i] = {run.values[i].starts_tie ? 1U : 0U, run.values[i].row};
    }
  });
  events.resize(finite);
  for (std::size_t i = 1; i < events.size(); ++i) events[i].key += events[i - 1].key;
  return events;
}

// Information survives any increasing map, so ranks take the place of values and tame heavy tails.
// Evenly spaced ranks would tie in distance and bias the counts, so they are spaced as a sorted
// uniform sample is. Returns whether the values vary.
bool score_piece(const Series& series, std::uint64_t salt, Coordinate* scores, Workers& workers) {
  std::vector<Event> events = ranked_events(series, workers);
  // One stream for all series would give them all the same error, which no average would remove.
  std::uint64_t seed = salt;
  for (const Event& event : events) seed += mix_bits(event.key << 32U | event.row);
  const bool vary = !events.empty() && events.back().key > 1;
  // Ties are broken in an order that carries no information.
  for (auto first = events.begin(), end = first; first != events.end(); first = end) {
    end = std::find_if(first, events.end(), [&](const Event& e) { return e.key != first->key; });
    if (end - first == 1) continue;
    std::for_each(first, end, [&](Event& event) { event.key = mix_bits(seed + event.row); });
    std::sort(first, end, [](const Event& a, const Event& b) { return a.key < b.key; });
  }

  Random random(seed, 0);
  const auto spacing = [&] { return -std::log(1 - random.uniform()); };
  double total = 0;
  for (Event& event : events) event.place = total += spacing();
  workers.checkpoint();
  const double scale =
      static_cast<double>((1U << kCoordinateBits) - events.size() - 1) / (total + spacing());
  Coordinate rank = 0;  // Added so that no two scores are equal.
  for (const Event& event : events) {
    scores[event.row] = static_cast<Coordinate>(event.place * scale) + rank++;
  }
  return vary;
}

}  // namespace

Axis UniformScores::at(const Positions& rows, std::size_t back) const {
  Axis axis(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) axis[i] = values[rows[i] - back];
  return axis;
}

UniformScores uniform_scores(const Series& series, const Positions& ends, std::size_t role,
                             Workers& workers) {
  UniformScores scores{Axis(series.size, kNoScore)};
  for (std::size_t i = 0; i < ends.size(); ++i) {
    const std::size_t begin = begin_of(ends, i);
    // Short pieces can have the same ranks, and must not then get the same scores.
    const std::uint64_t salt = mix_bits(begin * kMostAxes + role);
    if (score_piece(series.slice(begin, ends[i]), salt, &scores.values[begin], workers)) {
      scores.vary = true;
    }
  }
  return scores;
}

}  // namespace storedinfo
