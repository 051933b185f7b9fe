#include "clock/ticks.h"

#include "clock/lattice.h"
#include "clock/ranks.h"
#include "support/tuned.h"

namespace storedinfo {
namespace {

// How values are read: on a lattice, or else by the ranks of their levels, or as they are.
struct Reading {
  Clock clock{};
  Levels levels{};

  bool ticks() const { return clock.ticks() || !levels.empty(); }

  // The slack alone covers the errors of doubles, with room for those that were not sampled.
  bool moves_values() const {
    constexpr double kRoom = 20;
    const auto is_split = [](const Level& level) { return level.width() > 0; };
    return clock.ticks() ? kRoom * clock.noise > Clock{}.slack(1 / clock.rate)
                         : std::any_of(levels.begin(), levels.end(), is_split);
  }

  // The share of a tick within which a value is on it. The sample may have missed the furthest.
  double reach() const {
    constexpr double kLeast = 0.1;
    constexpr double kBeyondSample = 4;
    return std::max(kLeast, kBeyondSample * clock.noise * clock.rate);
  }

  void move(const double* values, std::size_t size, double* out) const {
    if (!clock.ticks()) {
      for (std::size_t i = 0; i < size; ++i) out[i] = on_level(values[i], levels);
      return;
    }
    tuned([=, rate = clock.rate, within = reach()] {
      for (std::size_t i = 0; i < size; ++i) {
        const double tick = std::rint(values[i] * rate);
        out[i] = std::abs(values[i] * rate - tick) <= within ? tick / rate : values[i];
      }
    });
  }

  // Whether the first values of a session lie on the lattice, if there is one.
  bool fits(const Series& session) const {
    constexpr std::size_t kChecked = 16;  // Those of another clock soon miss.
    const double within = reach();
    for (std::size_t i = 0; i < std::min(kChecked, session.size); ++i) {
      const double count = session[i] * clock.rate;
      if (std::abs(count - std::rint(count)) > within) return false;
    }
    return true;
  }

  // Whether a session's own reading shows that this one, the group's, mixes several clocks.
  bool mixes(const Reading& own) const {
    constexpr double kSameRate = 1e-4;  // Tells 29.97 frames a second from 30.
    if (!own.levels.empty()) return levels.empty() || levels.size() > 2 * own.levels.size();
    return own.clock.ticks() && std::abs(clock.rate / own.clock.rate - 1) > kSameRate;
  }
};

Reading read(const Series& series) {
  const Sample sample = draw_sample(series, kLatticeRuns);
  const Clock clock = find_lattice(sample);
  if (fills(sample, clock)) return {clock};
  const bool tied = 4 * count_repeats(sample) >= sample.size() || jitters(sample);
  Levels levels = tied ? find_ranks(series, clock) : Levels{};
  return levels.empty() ? Reading{clock} : Reading{{}, std::move(levels)};
}

struct Stretch {
  std::size_t begin;
  std::size_t end;
  Reading reading;
};

// Sessions nearly always share a clock. So one is searched only if it does not fit its group's, or
// if the first or the last shows that the group has several. A short one cannot show its own.
std::vector<Stretch> read_sessions(const Series& recorded, const Positions& ends,
                                   Workers& workers) {
  const Reading group = read(recorded);
  const auto session = [&](std::size_t i) {
    return recorded.slice(i > 0 ? ends[i - 1] : 0, ends[i]);
  };
  const auto shows_mix = [&](const Series& own) {
    return own.size >= kRunLength && group.mixes(read(own));
  };
  if (ends.size() < 2) return {{0, recorded.size, group}};
  const bool mixed = shows_mix(session(0)) || shows_mix(session(ends.size() - 1));
  std::vector<Stretch> stretches;
  bool on_groups = false;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    const Series values = session(i);
    Reading own;
    if (values.size >= kRunLength && (mixed || !group.fits(values))) {
      own = read(values);
      workers.checkpoint();
    }
    if (own.ticks() || !on_groups) {
      stretches.push_back({ends[i] - values.size, 0, own.ticks() ? own : group});
    }
    on_groups = !own.ticks();
    stretches.back().end = ends[i];
  }
  return stretches;
}

}  // namespace

Ticks::Ticks(const Series& recorded, const Positions& session_ends, Workers& workers)
    : series_(recorded) {
  if (recorded.symbols > 0) return;
  const std::vector<Stretch> stretches = read_sessions(recorded, session_ends, workers);
  series_.clock = stretches.size() == 1 ? stretches.front().reading.clock : Clock{};
  for (const auto& [begin, end, reading] : stretches) {
    if (reading.ticks()) spans_.push_back({begin, end, reading.clock.rate});
  }
  const auto moves = [](const Stretch& stretch) { return stretch.reading.moves_values(); };
  if (std::none_of(stretches.begin(), stretches.end(), moves)) return;
  moved_.resize(recorded.size);
  for (const Stretch& stretch : stretches) {
    recorded.read(stretch.begin, stretch.end, [&](const double* values, auto size, auto row) {
      stretch.reading.move(values, size, &moved_[row]);
      workers.checkpoint();
    });
  }
  series_ = {moved_.data(), nullptr, recorded.size, 0, series_.clock};
}

}  // namespace storedinfo
