#include "clock/ticks.h"

#include "clock/lattice.h"

namespace storedinfo {
namespace {

// A quick look, which spares continuous values the search for levels.
bool look_tied(const Sample& sample) {
  return 4 * count_repeats(sample) >= sample.size() || jitters(sample);
}

Reading read(const Series& series) {
  const Sample sample = draw_sample(series, kLatticeRuns);
  const Clock clock = find_lattice(sample);
  if (fills(sample, clock)) return {clock};
  Levels levels = look_tied(sample) ? find_ranks(series, clock) : Levels{};
  return levels.empty() ? Reading{clock} : Reading{{}, std::move(levels)};
}

// A gap counts as near, and so does any value if there is no lattice.
bool near_tick(double value, const Clock& clock) {
  constexpr double kLeastReach = 0.1;  // Of a tick.
  constexpr double kBeyondSample = 4;  // The sample may have missed the furthest values.
  const double reach = std::max(kLeastReach, kBeyondSample * clock.noise * clock.rate);
  const double count = value * clock.rate;
  return is_gap(count) || std::abs(count - std::rint(count)) <= reach;
}

bool fits(const Series& session, const Clock& clock) {
  constexpr std::size_t kChecked = 16;  // Values of another clock soon miss.
  for (std::size_t i = 0; i < std::min(kChecked, session.size); ++i) {
    if (!near_tick(session[i], clock)) return false;
  }
  return true;
}

// Whether a session's ticks are not its group's. By rank, that shows as ticks of the group between
// the session's commonest level and those beside it.
bool differs(const Reading& own, const Reading& group) {
  constexpr double kSameRate = 1e-4;  // Tells 29.97 frames a second from 30.
  if (own.levels.empty()) {
    return own.ticks() && std::abs(group.clock.rate / own.clock.rate - 1) > kSameRate;
  }
  const double top = group.count(commonest(own.levels)->middle());
  return std::none_of(own.levels.begin(), own.levels.end(), [&](const Level& level) {
    return std::rint(std::abs(group.count(level.middle()) - top)) == 1;
  });
}

// A short session could fit a coarser lattice by chance, so it is read only by rank. It has a
// scale of its own if it also lacks most of the values of its group, `recorded`.
Reading read_session(const Series& session, const Series& recorded, const Reading& group) {
  if (session.size >= kRunLength) return read(session);
  if (!look_tied(draw_sample(session, kLatticeRuns))) return {};
  Reading own{{}, find_ranks(session, {})};
  if (!differs(own, group)) return {};
  const Levels all = levels_of(draw_sample(recorded, kLatticeRuns), group.clock.slack(1));
  return all.size() > 2 * own.levels.size() ? own : Reading{};
}

// Sessions nearly always share a clock. So one is read by itself only if it does not fit its
// group's, or if the first or the last shows that the group has several.
std::vector<Ticks::Span> read_sessions(const Series& recorded, const Positions& ends,
                                       Workers& workers) {
  const Reading group = read(recorded);
  if (ends.size() < 2) return {{0, recorded.size, group}};
  const auto session = [&](std::size_t i) {
    return recorded.slice(i > 0 ? ends[i - 1] : 0, ends[i]);
  };
  const bool mixed = differs(read_session(session(0), recorded, group), group) ||
                     differs(read_session(session(ends.size() - 1), recorded, group), group);
  std::vector<Ticks::Span> spans;
  bool on_groups = false;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    const Series values = session(i);
    Reading own;
    if (mixed || (values.size >= kRunLength && !fits(values, group.clock))) {
      own = read_session(values, recorded, group);
      workers.checkpoint();
    }
    if (own.ticks() || !on_groups) {
      spans.push_back({ends[i] - values.size, 0, own.ticks() ? own : group});
    }
    on_groups = !own.ticks();
    spans.back().end = ends[i];
  }
  return spans;
}

// On a lattice, the slack alone covers the errors of doubles, so a copy is spared.
bool must_move(const Ticks::Span& span) {
  constexpr double kRoom = 20;  // For the larger errors of values that were not sampled.
  const auto& [clock, levels] = span.reading;
  return clock.ticks() ? kRoom * clock.noise > Clock{}.slack(1 / clock.rate) : !levels.empty();
}

// A value that is near no tick stays as it is.
double on_tick(double value, const Reading& reading) {
  const auto& [clock, levels] = reading;
  if (clock.ticks()) {
    return near_tick(value, clock) ? std::rint(value * clock.rate) / clock.rate : value;
  }
  const std::size_t rank = rank_of(value, levels);
  return rank < levels.size() && value >= levels[rank].low ? levels[rank].middle() : value;
}

}  // namespace

Ticks::Ticks(const Series& recorded, const Positions& session_ends, Workers& workers)
    : series_(recorded) {
  if (recorded.symbols > 0) return;
  spans_ = read_sessions(recorded, session_ends, workers);
  series_.clock = spans_.size() == 1 ? spans_.front().reading.clock : Clock{};
  if (std::none_of(spans_.begin(), spans_.end(), must_move)) return;
  moved_.resize(recorded.size);
  for (const Span& span : spans_) {
    recorded.read(span.begin, span.end, [&](const double* values, auto size, auto row) {
      for (std::size_t i = 0; i < size; ++i) moved_[row + i] = on_tick(values[i], span.reading);
      workers.checkpoint();
    });
  }
  series_ = {moved_.data(), nullptr, recorded.size, 0, series_.clock};
}

}  // namespace storedinfo
