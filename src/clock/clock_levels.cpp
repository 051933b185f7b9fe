#include "clock/clock_levels.h"

#include <numeric>

#include "clock/clock_reading.h"

namespace storedinfo {
namespace {

constexpr double kSame = 1e-9;
constexpr std::size_t kLeastEach = 5;  // How often the values must occur, on average.

struct Level {
  double value;
  double count;
};
using Levels = std::vector<Level>;

Levels count_levels(const std::vector<double>& kinds, const std::vector<double>& values) {
  Levels levels;
  for (const double kind : kinds) levels.push_back({kind, 0});
  for (const double value : values) {
    ++levels[std::upper_bound(kinds.begin(), kinds.end(), value) - kinds.begin() - 1].count;
  }
  return levels;
}

// Rounding can split a tick into two or three values, which lie much closer than two ticks do.
Levels merge_split(const Levels& levels) {
  const auto gap = [&](std::size_t i) {
    return i > 0 && i < levels.size() ? levels[i].value - levels[i - 1].value : 0;
  };
  Levels merged;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (i == 0 ||
        6 * gap(i) > std::min(std::max(gap(i - 1), gap(i - 2)), std::max(gap(i + 1), gap(i + 2)))) {
      merged.push_back(levels[i]);
      continue;
    }
    Level& last = merged.back();
    last.count += levels[i].count;
    last.value += (levels[i].value - last.value) * levels[i].count / last.count;
  }
  return merged;
}

double highest_count(Levels::const_iterator first, Levels::const_iterator end) {
  return std::accumulate(
      first, end, 0.0, [](double most, const Level& level) { return std::max(most, level.count); });
}

// Timed values form one hump that tails off, as values that were set by design seldom do.
bool look_timed(const Levels& levels) {
  if (levels.size() < 3) return false;
  const double top = highest_count(levels.begin(), levels.end());
  for (auto level = levels.begin() + 1; level + 1 != levels.end(); ++level) {
    const double sides =
        std::min(highest_count(levels.begin(), level), highest_count(level + 1, levels.end()));
    if (sides - level->count > 3 * std::sqrt(sides + level->count)) return false;
    const double ratio = (level[1].value - level->value) / (level->value - level[-1].value);
    if (4 * level->count > top && std::max(ratio, 1 / ratio) > 6) return false;
  }
  return 4 * std::min(levels.front().count, levels.back().count) < top;
}

// Whether a clock has the commonest values on neighbouring ticks. A few values lie near some
// lattice by chance, so they may miss their ticks only if rounding has `split` some.
bool is_filled(const Clock& clock, const Levels& levels, bool split) {
  if (!clock.ticks()) return false;
  // Intervals are never negative. Whole scores may be, but a few other numbers were shifted.
  const bool shifted = levels.front().value < 0 && clock.rate != 1 && levels.size() <= 12;
  if (shifted && clock.scale.plain()) return false;
  const double allowed = 0.01 + (split ? 2 * clock.noise * clock.rate : 0);
  const double top = highest_count(levels.begin(), levels.end());
  const auto skips = [&](const Level& low, const Level& high) {
    const double step = clock.count(high.value) - clock.count(low.value);
    const auto [fewer, more] = std::minmax(low.count, high.count);
    // A rare value may well be several ticks away.
    const double ticks = 16 * fewer < top ? std::max(std::nearbyint(step), 1.0) : 1;
    return 2 * more > top && std::abs(step - ticks) > allowed;
  };
  return std::adjacent_find(levels.begin(), levels.end(), skips) == levels.end();
}

Clock read_on_levels(ClockSample sample, const Levels& levels) {
  const auto values = std::make_shared<std::vector<double>>();
  for (const Level& level : levels) values->push_back(level.value);
  const Scale scale{Scale::Kind::kLevels, 0, true, values};
  for (double& value : sample.values) value = scale.to_time(value);
  return read_on_tick(sample, 1, scale);
}

}  // namespace

Clock levelled_clock(const ClockSample& sample, const Clock& found) {
  const std::vector<double> kept = thin_out(sample.values);
  if (found.period > 0 || 4 * kept.size() > 3 * sample.values.size()) return found;
  const std::vector<double> kinds = distinct(kept, kSame);
  if (kLeastEach * kinds.size() > sample.values.size()) return found;
  const Levels apart = count_levels(kinds, sample.values);
  for (const Levels& levels : {merge_split(apart), apart}) {
    if (is_filled(found, levels, levels.size() < apart.size())) return found;
    Clock clock = look_timed(levels) ? read_on_levels(sample, levels) : Clock{};
    if (clock.ticks() && clock.period == 0) return clock;
  }
  return found;
}

}  // namespace storedinfo
