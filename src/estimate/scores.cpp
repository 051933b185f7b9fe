#include "estimate/scores.h"

#include <cmath>

#include "binning/layout.h"
#include "binning/strata.h"
#include "support/random.h"

namespace storedinfo {
namespace {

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

// Information survives any increasing map, so ranks take the place of values and tame heavy tails.
// Evenly spaced ranks would tie in distance and bias the counts, so they are spaced as a sorted
// uniform sample is. Returns whether the values vary.
bool score_piece(const Series& series, std::uint64_t salt, Coordinate* scores, Workers& workers) {
  Events events;
  events.reserve(series.size);
  series.read(0, series.size, [&](const double* values, std::size_t size, std::size_t at) {
    for (std::size_t i = 0; i < size; ++i) {
      if (std::isfinite(values[i])) events.push_back({values[i], static_cast<Count>(at + i)});
    }
  });
  sort_events(events, workers);
  // One stream for all series would give them all the same error, which no average would remove.
  const std::uint64_t seed = number_ties(events, series.clock) + salt;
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
      static_cast<double>((1U << kCoordinateBits) - events.size() - 1) / (total + spacing());
  Coordinate rank = 0;  // Added so that no two scores are equal.
  for (const Event& event : events) {
    scores[event.position] = static_cast<Coordinate>(event.value * scale) + rank++;
  }
  return distinct > 1;
}

}  // namespace

Scores uniform_scores(const Series& series, const Positions& ends, std::size_t role,
                      Workers& workers) {
  Scores scores{Axis(series.size), {}};
  const Pieces pieces(series, ends);
  for (std::size_t i = 0; i < pieces.count(); ++i) {
    const std::size_t begin = begin_of(ends, i);
    const Series piece = pieces[i];
    // Short pieces can have the same ranks, and must not then get the same scores.
    const bool is_short = ends.size() > 1 && static_cast<double>(piece.size) < kLeastAlone;
    const std::uint64_t salt = mix_bits((is_short ? begin * kMostAxes : 0) + role);
    scores.vary.push_back(score_piece(piece, salt, &scores.values[begin], workers));
  }
  return scores;
}

}  // namespace storedinfo
