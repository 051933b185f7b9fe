// The search for a clock: which ticks to try, and on which scales.
#include "clock/clock.h"

#include <bitset>
#include <cstring>
#include <numeric>

#include "clock/clock_levels.h"
#include "clock/clock_reading.h"
#include "support/tuned.h"

namespace storedinfo {
namespace {

// The ascending distances between clusters of `sorted`, each of which has no gap above `width`.
std::vector<double> cluster_spacings(const std::vector<double>& sorted, double width) {
  std::vector<double> spacings;
  double previous = kNaN;
  for (std::size_t first = 0, last = 0; last < sorted.size(); ++last) {
    if (last + 1 < sorted.size() && sorted[last + 1] - sorted[last] <= width) continue;
    const double centre = sorted[first] / 2 + sorted[last] / 2;
    if (first > 0) spacings.push_back(centre - previous);
    previous = centre;
    first = last + 1;
  }
  std::sort(spacings.begin(), spacings.end());
  return spacings;
}

// A rough tick, sharpened by each of some ascending lengths in turn.
double sharpened_tick(const std::vector<double>& lengths, double rough) {
  double length = 0;
  double ticks = 0;
  for (const double next : lengths) {
    ticks += std::nearbyint(next / rough);
    length += next;
    if (ticks > 0) rough = length / ticks;
  }
  return rough;
}

// Values of one tick lie much closer together than values of two. So each jump in the sizes of the
// gaps between values suggests a clock, and these are tried from the coarsest down.
Clock search_lattices(const ClockSample& sample, const Scale& scale) {
  std::vector<double> points = thin_out(sample.values);
  if (points.size() == sample.values.size()) return {};  // Continuous values never repeat.
  points.push_back(0);
  points = distinct(points);
  std::vector<double> gaps = cluster_spacings(points, 0);
  gaps.insert(gaps.begin(), 0);
  for (std::size_t i = gaps.size() - 1; i-- > 0;) {
    if (gaps[i + 1] < 1.9 * gaps[i]) continue;
    const std::vector<double> spacings = cluster_spacings(points, gaps[i]);
    // Among a few clusters, no two need be on neighbouring ticks.
    const int most_parts = spacings.size() <= 8 && scale.plain() ? 16 : 1;
    for (int parts = 1; parts <= most_parts && parts * gaps[i] < spacings.front(); ++parts) {
      const double tick = sharpened_tick(spacings, spacings.front() / parts);
      Clock clock = read_on_tick(sample, tick, scale);
      if (clock.ticks()) return clock;
    }
  }
  return {};
}

// How often one value lies this many ticks from the next.
std::size_t count_steps(const ClockSample& sample, const Clock& clock, double ticks) {
  std::size_t steps = 0;
  for (std::size_t i = 1; i < sample.values.size(); ++i) {
    const double step = std::abs(sample.values[i] - sample.values[i - 1]) * clock.rate;
    steps += std::abs(step - ticks) < 0.25 ? 1 : 0;
  }
  return steps;
}

// One mistyped or overnight interval must not hide the clock. So the values that recur are tried
// alone, and their clock stands if at most two of the others miss it.
Clock search_past_strays(const ClockSample& sample, const Scale& scale) {
  constexpr std::ptrdiff_t kMostStrays = 2;
  const std::size_t size = sample.values.size();
  if (2 * thin_out(sample.values).size() > size) return {};
  ClockSample recurring;
  std::vector<double> single;
  std::size_t i = 0;
  for (const std::size_t end : sample.run_ends) {
    for (; i < end; ++i) {
      const double value = sample.values[i];
      const bool recurs =
          tuned([&] { return std::count(sample.values.begin(), sample.values.end(), value); }) > 1;
      (recurs ? recurring.values : single).push_back(value);
      if (!recurs) recurring.end_run();
    }
    recurring.end_run();
  }
  if (single.empty()) return {};
  const Clock clock = search_lattices(recurring, scale);
  const auto misses = [&](double value) {
    const double count = value * clock.rate;
    return std::abs(count - std::nearbyint(count)) > std::max(1e-3, 4 * clock.noise * clock.rate);
  };
  const std::ptrdiff_t strays = std::count_if(single.begin(), single.end(), misses);
  return strays > 0 && strays <= kMostStrays ? clock : Clock{};
}

// Jitter makes every value differ. But the steps from one value to the next are then either small
// or about a tick and more, which leaves a nearly empty octave of sizes. Returns the top of the
// highest such octave, or 0.
double gap_in_steps(const ClockSample& sample) {
  constexpr int kLeast = 8;
  std::array<std::uint16_t, 2050> by_exponent{};
  std::size_t highest = 0;
  for (std::size_t i = 1; i < sample.values.size(); ++i) {
    const double step = std::abs(sample.values[i] - sample.values[i - 1]);
    std::uint64_t bits = 0;
    std::memcpy(&bits, &step, sizeof bits);
    ++by_exponent[bits >> 52U];
    highest = std::max<std::size_t>(highest, bits >> 52U);
  }
  int below = static_cast<int>(sample.values.size()) - 1 - by_exponent[0];
  for (std::size_t octave = highest; octave > 0 && below > 0; --octave) {
    const int inside = by_exponent[octave];
    const int above = by_exponent[octave + 1] + by_exponent[octave + 2];
    below -= inside;
    if (std::min(above, below) >= kLeast + 4 * inside) {
      return std::ldexp(1, static_cast<int>(octave) - 1022);
    }
  }
  return 0;
}

// Tries only ticks that are longer than `finest`.
Clock search_jittered(const ClockSample& sample, const Scale& scale, double finest) {
  const double gap = gap_in_steps(sample);
  if (gap <= finest) return {};
  std::vector<double> lengths;
  for (std::size_t i = 1; i < sample.values.size(); ++i) {
    for (const double length : {sample.values[i], sample.values[i] - sample.values[i - 1]}) {
      if (std::abs(length) >= gap) lengths.push_back(std::abs(length));
    }
  }
  std::sort(lengths.begin(), lengths.end());
  // The middle of the shortest cluster is one tick. The first few lengths may be strays.
  const auto cluster = std::upper_bound(lengths.begin(), lengths.end(), 1.6 * lengths[4]);
  const auto middle = lengths.begin() + (cluster - lengths.begin()) / 2;
  return read_on_tick(sample, sharpened_tick({middle, lengths.end()}, *middle), scale);
}

// `times` are values with `scale` undone.
Clock search(const ClockSample& times, const Scale& scale) {
  Clock clock = search_lattices(times, scale);
  // Strays give no clock, or one so fine that the values skip most of its ticks. A coarser clock,
  // written in those ticks, would put values at most one apart, or many.
  const bool usual = scale.plain() || (scale.kind == Scale::Kind::kLog && scale.constant == 1);
  if (usual && count_steps(times, clock, 2) <= 2) {
    const Clock coarser = search_past_strays(times, scale);
    if (coarser.ticks() && (!clock.ticks() || coarser.rate < clock.rate)) clock = coarser;
  }
  const Clock jittered = search_jittered(times, scale, clock.ticks() ? 2 / clock.rate : 0);
  return jittered.ticks() ? jittered : clock;
}

// The base of logarithms that were also stretched, as by scale(). Three neighbouring ticks around
// m lie ln(m / (m - 1)) and ln((m + 1) / m) apart, and the ratio of those gaps reveals m.
double log_of_base(const std::vector<double>& levels, double median) {
  if (levels.size() < 4) return kNaN;
  const auto middle = std::clamp(std::lower_bound(levels.begin(), levels.end(), median - 1e-9),
                                 levels.begin() + 1, levels.end() - 2);
  const double ratio = (middle[0] - middle[-1]) / (middle[1] - middle[0]);
  const double ticks = std::nearbyint(1 / (ratio - 1) + 0.5);
  return std::log((ticks + 1) / (ticks - 1)) / (middle[1] - middle[-1]);
}

bool is_exact(const Clock& clock) { return clock.noise * clock.rate < 1e-6; }

// Of the scales on which the values fill neighbouring ticks, the one that they fit best.
Clock search_scales(const ClockSample& sample) {
  using Kind = Scale::Kind;
  std::vector<double> sorted = sample.values;
  std::sort(sorted.begin(), sorted.end());
  const double median = sorted[sorted.size() / 2];
  const bool both_signs = sorted.front() < 0 && sorted.back() > 0;
  const std::vector<double> levels = distinct(sorted, 1e-9);
  Clock best;
  for (const Scale& scale :
       {Scale{Kind::kLog, 1}, Scale{Kind::kShifted, median, true}, Scale{Kind::kLog, std::log(10)},
        Scale{Kind::kLog, std::log(2)}, Scale{Kind::kLog, -1}, Scale{Kind::kRate},
        Scale{Kind::kRoot}, Scale{Kind::kLog, log_of_base(levels, median), true}}) {
    if (both_signs && (scale.kind == Kind::kRate || scale.kind == Kind::kRoot)) continue;
    ClockSample times = sample;
    for (double& value : times.values) value = scale.to_time(value);
    const auto finite = [](double time) { return std::isfinite(time); };
    if (!std::all_of(times.values.begin(), times.values.end(), finite)) continue;
    const Clock clock = search(times, scale);
    const bool better = !best.ticks() || clock.noise * clock.rate < best.noise * best.rate / 2;
    if (better && count_steps(times, clock, 1) > 2) best = clock;
    if (best.ticks() && is_exact(best)) break;
  }
  // With one value to a tick nothing needs merging, so a scale that fits by chance moves nothing.
  const auto share_tick = [&best](double low, double high) {
    return best.count(high) - best.count(low) < 0.5;
  };
  const bool split = std::adjacent_find(levels.begin(), levels.end(), share_tick) != levels.end();
  if (!split && !is_exact(best)) best.noise = 0;
  return best;
}

// A clock on another scale, if it explains the values better than the `plain` one, which may be
// none.
Clock scaled_clock(const ClockSample& sample, const Clock& plain) {
  if (plain.period > 0) return {};
  const std::vector<double> kept = thin_out(sample.values);
  if (!plain.ticks()) {
    const bool tied = 4 * kept.size() <= 3 * sample.values.size() || gap_in_steps(sample) > 0;
    return tied ? search_scales(sample) : Clock{};
  }
  // Intervals are never negative, so negative values that only nearly fit a clock were shifted.
  const auto [low, high] = std::minmax_element(kept.begin(), kept.end());
  if (!is_exact(plain) && *low < -plain.noise) return search_scales(sample);
  if (4 * kept.size() > sample.values.size()) return {};
  // Values that were rounded after they were scaled skip most of the ticks of their last digit.
  if (count_steps(sample, plain, 1) <= 1) return search_scales(sample);
  // A few values lie near some lattice by chance, but then miss its ticks or leave gaps in it.
  const auto kinds = static_cast<double>(distinct(kept, 1e-6 / plain.rate).size());
  const auto fills = [&, low = *low, high = *high](const Clock& clock) {
    return std::abs(clock.count(high) - clock.count(low) + 1 - kinds) < 0.5;
  };
  if (kinds > 12 || (is_exact(plain) && fills(plain))) return {};
  const Clock scaled = search_scales(sample);
  return fills(scaled) ? scaled : Clock{};
}

// Values that seldom repeat may still be differences of date-times on a fine decimal clock.
Clock fine_decimal_clock(const ClockSample& sample) {
  constexpr double kTick = 1e-4;
  constexpr double kDateTimeNoise = 1e-6;
  const Clock clock = read_on_tick(sample, kTick, {});
  return clock.noise <= kDateTimeNoise ? clock : Clock{};
}

}  // namespace

double Clock::snap_scaled(double value) const {
  const double snapped = scale.to_value(snap_time(scale.to_time(value)));
  return std::isfinite(value) && std::isfinite(snapped) ? snapped : value;
}

double Clock::scaled_slack(double value) const {
  const double time = scale.to_time(value);
  const double slack = scale.to_value(time + time_slack(time)) - scale.to_value(time);
  return std::max(std::isfinite(slack) ? slack : 0, Clock().time_slack(value));
}

Clock find_clock(const Series& series) {
  Series recorded = series;
  recorded.clock = {};
  const ClockSample sample = draw_clock_sample(recorded);
  const bool repeats = thin_out(sample.values).size() < sample.values.size();
  if (!repeats && gap_in_steps(sample) == 0) return fine_decimal_clock(sample);
  const Clock clock = search(sample, {});
  const Clock scaled = scaled_clock(sample, clock);
  const Clock found = levelled_clock(sample, scaled.ticks() ? scaled : clock);
  return found.ticks() ? found : fine_decimal_clock(sample);
}

bool fits_clock(const Series& series) {
  for (std::size_t i = 0; i < std::min<std::size_t>(series.size, 16); ++i) {
    const double count = series.clock.count(series[i]);
    if (std::abs(count - std::nearbyint(count)) > 1e-3) return false;
  }
  return true;
}

bool fills_clock(const Series& series) {
  if (!series.clock.ticks() || !fits_clock(series)) return false;
  std::bitset<2048> seen;
  for (std::size_t i = 0; i < std::min<std::size_t>(series.size, 128); ++i) {
    const double count = std::abs(series.clock.count(series[i])) + 0.5;
    if (count < static_cast<double>(seen.size())) seen[static_cast<std::size_t>(count)] = true;
  }
  return (seen & seen >> 1U & seen >> 2U & seen >> 3U).any();
}

}  // namespace storedinfo
