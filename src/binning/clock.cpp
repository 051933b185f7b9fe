#include "binning/clock.h"

#include <array>
#include <cstring>
#include <vector>

#include "binning/series.h"
#include "support/random.h"
#include "support/tuned.h"

namespace storedinfo {
namespace {

constexpr std::size_t kRuns = 4;
constexpr std::size_t kRunLength = 64;

// Limits on the departures from a tick, as shares of it. Larger ones need more evidence.
constexpr double kExact = 1e-5;    // What doubles alone can leave.
constexpr double kTiny = 5e-4;     // Too small to be anything but rounding.
constexpr double kSlight = 0.035;  // Video frames written to three decimals.
constexpr double kWidest = 0.3;    // The most that still tells one tick from the next.

// A few runs of consecutive values from across the series.
struct Sample {
  std::vector<double> values;
  std::vector<std::size_t> run_ends;  // A gap also ends a run.

  void end_run() {
    if (values.size() > (run_ends.empty() ? 0 : run_ends.back())) run_ends.push_back(values.size());
  }
};

Sample draw_sample(const Series& series) {
  Sample sample;
  sample.values.reserve(kRuns * kRunLength);
  const std::size_t spare = series.size - std::min(series.size, kRunLength);
  std::size_t at = 0;
  for (std::size_t run = 0; run < kRuns; ++run) {
    const std::size_t start = spare * run / (kRuns - 1);
    if (start > at) sample.end_run();
    const std::size_t goal = sample.values.size() + kRunLength;
    for (at = std::max(at, start); at < series.size && sample.values.size() < goal; ++at) {
      const double value = series[at];
      std::isfinite(value) ? sample.values.push_back(value) : sample.end_run();
    }
  }
  sample.end_run();
  return sample;
}

// The values less most of their repeats, found quickly by a small hash table.
std::vector<double> thin_out(const std::vector<double>& values) {
  std::vector<double> kept;
  kept.reserve(values.size() + 1);
  std::array<std::uint16_t, 1024> latest{};  // By hash, a place in `kept`, from 1.
  for (const double value : values) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    std::uint16_t& seen = latest[mix_bits(bits) % latest.size()];
    if (seen > 0 && kept[seen - 1] == value) continue;
    kept.push_back(value);
    seen = static_cast<std::uint16_t>(kept.size());
  }
  return kept;
}

// The values in ascending order, with one for each set that lies within `tolerance`.
std::vector<double> distinct(std::vector<double> values, double tolerance = 0) {
  std::sort(values.begin(), values.end());
  const auto same = [=](double kept, double next) { return next - kept <= tolerance; };
  values.erase(std::unique(values.begin(), values.end(), same), values.end());
  return values;
}

// A sample as whole ticks and departures from them.
class Reading {
 public:
  Reading(const Sample& sample, double tick) : sample_(sample) {
    double total = 0;
    double total_ticks = 0;
    for (const double value : sample.values) {
      const double count = std::nearbyint(value / tick);
      const bool zero = std::abs(value) <= std::min(1e-9, 1e-6 * tick);
      // Times that are equal stay equal when rounded, so only a zero is no ticks.
      if (!(std::abs(value / tick - count) < 0.4) || (count == 0 && !zero)) return;
      counts_.push_back(count);
      total += std::abs(value);
      total_ticks += std::abs(count);
    }
    if (total_ticks == 0 || total_ticks > 1e14 || total < 1e-200 || total > 1e200) return;
    // The errors of a run's intervals cancel in its sum, which therefore times the clock closely.
    set_rate(total_ticks / total);
    const double doubt = static_cast<double>(sample.run_ends.size()) * clock_.noise / total;
    set_rate(roundest(clock_.rate, 2 * doubt + 1e-13));
  }

  const Clock& clock() const { return clock_; }

  // Whether the departures are rounding errors, rather than real variation around a few means.
  bool is_rounding() const {
    const double share = clock_.noise * clock_.rate;
    if (!clock_.ticks() || share > kWidest) return false;
    if (share < 1e-10) return true;
    const std::size_t kinds = distinct(thin_out(counts_)).size();
    if (share <= kTiny && kinds >= 3) return true;
    // A few odd values among exact ones can fit some lattice by chance.
    if (departing() < (share > kSlight ? 32 : 12)) return false;
    if (is_cycle()) return share <= (kinds > 1 ? kSlight : kExact) && cancels() && few_per_tick();
    if (share <= kSlight && kinds >= 8) return few_per_tick();
    const bool long_runs = sample_.values.size() >= 8 * sample_.run_ends.size();
    return (share <= kSlight || kinds >= 3) && long_runs && cancels() && few_per_tick();
  }

 private:
  // The number with the fewest digits that is within a share `doubt` of `rate`.
  static double roundest(double rate, double doubt) {
    const int leading = static_cast<int>(std::floor(std::log10(rate * (1 + 1e-6))));
    for (int decimals = -leading; decimals < 5 - leading; ++decimals) {
      const double power = std::pow(10.0, std::abs(decimals));
      const double round = decimals < 0 ? std::nearbyint(rate / power) * power
                                        : std::nearbyint(rate * power) / power;
      if (std::abs(round / rate - 1) <= doubt) return round;
    }
    return rate;
  }

  double departure(std::size_t i) const { return sample_.values[i] - counts_[i] / clock_.rate; }

  void set_rate(double rate) {
    clock_ = {rate, 0};
    for (std::size_t i = 0; i < counts_.size(); ++i) {
      clock_.noise = std::max(clock_.noise, std::abs(departure(i)));
    }
  }

  // Rounding a time lengthens one interval as much as it shortens the next, so the running sum of
  // the departures stays small. Real variation makes it wander.
  bool cancels() const {
    std::size_t i = 0;
    for (const std::size_t end : sample_.run_ends) {
      Range range{0, 0};
      for (double sum = 0; i < end; ++i) {
        sum += departure(i);
        range = {std::min(range.low, sum), std::max(range.high, sum)};
      }
      if (range.high - range.low > 2.5 * clock_.noise) return false;
    }
    return true;
  }

  std::size_t departing() const {
    std::size_t count = 0;
    for (std::size_t i = 0; i < counts_.size(); ++i) {
      count += std::abs(departure(i)) > clock_.noise / 64 ? 1 : 0;
    }
    return count;
  }

  // Rounding gives each tick two or three values. Tapping to a beat, whose errors also cancel,
  // gives many. The last values are used, as single precision coarsens while times grow.
  bool few_per_tick() const {
    const auto last = static_cast<std::ptrdiff_t>(std::min(kRunLength, counts_.size()));
    const std::vector<double> values(sample_.values.end() - last, sample_.values.end());
    return distinct(values, clock_.noise / 1000).size() <=
           4 * distinct({counts_.end() - last, counts_.end()}).size();
  }

  // The departures of a clean cycle's means cancel too, at each turn.
  bool is_cycle() const {
    const auto repeats_after = [&](std::size_t period) {
      std::size_t compared = 0;
      std::size_t begin = 0;
      for (const std::size_t end : sample_.run_ends) {
        for (std::size_t i = begin + period; i < end; ++i, ++compared) {
          if (counts_[i] != counts_[i - period]) return false;
        }
        begin = end;
      }
      return 4 * compared >= counts_.size();
    };
    for (std::size_t period = 1; period <= kRunLength / 2; ++period) {
      if (repeats_after(period)) return true;
    }
    return false;
  }

  const Sample& sample_;
  std::vector<double> counts_;
  Clock clock_;
};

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

// The tick that divides the shortest spacing into `parts`, sharpened by each longer one in turn.
double sharpened_tick(const std::vector<double>& spacings, int parts) {
  double length = spacings.front();
  double ticks = parts;
  for (std::size_t i = 1; i < spacings.size(); ++i) {
    ticks += std::nearbyint(spacings[i] * ticks / length);
    length += spacings[i];
  }
  return length / ticks;
}

// Values of one tick lie much closer together than values of two. So each jump in the sizes of the
// gaps between values suggests a clock, and these are tried from the coarsest down.
Clock search_lattices(const Sample& sample) {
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
    const int most_parts = spacings.size() <= 8 ? 16 : 1;
    for (int parts = 1; parts <= most_parts && parts * gaps[i] < spacings.front(); ++parts) {
      const Reading reading(sample, sharpened_tick(spacings, parts));
      if (reading.is_rounding()) return reading.clock();
    }
  }
  return {};
}

// Whether values often lie two ticks apart. A coarser clock, written in these ticks, would put them
// at most one apart, or many.
bool fills_ticks(const Sample& sample, const Clock& clock) {
  std::size_t steps = 0;
  for (std::size_t i = 1; i < sample.values.size(); ++i) {
    const double ticks = std::abs(sample.values[i] - sample.values[i - 1]) * clock.rate;
    steps += std::abs(ticks - 2) < 0.25 ? 1 : 0;
  }
  return steps > 2;
}

// One mistyped or overnight interval must not hide the clock. So the values that recur are tried
// alone, and their clock stands if at most two of the others miss it.
Clock search_past_strays(const Sample& sample) {
  constexpr std::ptrdiff_t kMostStrays = 2;
  const std::size_t size = sample.values.size();
  if (2 * thin_out(sample.values).size() > size) return {};
  Sample recurring;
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
  const Clock clock = search_lattices(recurring);
  const auto misses = [&](double value) {
    const double count = value * clock.rate;
    return std::abs(count - std::nearbyint(count)) > std::max(1e-3, 4 * clock.noise * clock.rate);
  };
  const std::ptrdiff_t strays = std::count_if(single.begin(), single.end(), misses);
  return strays > 0 && strays <= kMostStrays ? clock : Clock{};
}

// Values that seldom repeat may still be differences of date-times on a fine decimal clock.
Clock fine_decimal_clock(const Sample& sample) {
  constexpr double kTick = 1e-4;
  constexpr double kDateTimeNoise = 1e-6;
  const Reading reading(sample, kTick);
  const Clock& clock = reading.clock();
  return clock.noise <= kDateTimeNoise && reading.is_rounding() ? clock : Clock{};
}

}  // namespace

Clock find_clock(const Series& series) {
  Series recorded = series;
  recorded.clock = {};
  const Sample sample = draw_sample(recorded);
  Clock clock = search_lattices(sample);
  // Strays give no clock, or one so fine that the values skip most of its ticks.
  if (!fills_ticks(sample, clock)) {
    const Clock coarser = search_past_strays(sample);
    if (coarser.ticks() && (!clock.ticks() || coarser.rate < clock.rate)) clock = coarser;
  }
  return clock.ticks() ? clock : fine_decimal_clock(sample);
}

bool fits_clock(const Series& series) {
  for (std::size_t i = 0; i < std::min<std::size_t>(series.size, 16); ++i) {
    const double count = series[i] * series.clock.rate;
    if (std::abs(count - std::nearbyint(count)) > 1e-3) return false;
  }
  return true;
}

}  // namespace storedinfo
