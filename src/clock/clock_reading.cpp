#include "clock/clock_reading.h"

#include <numeric>

namespace storedinfo {
namespace {

// Limits on the departures from a tick, as shares of it. Larger ones need more evidence.
constexpr double kExact = 1e-5;         // What doubles alone can leave.
constexpr double kTiny = 5e-4;          // Too small to be anything but rounding.
constexpr double kSlight = 0.035;       // Video frames written to three decimals.
constexpr double kWidest = 0.3;         // The most that still tells one tick from the next.
constexpr double kWidestJitter = 0.06;  // As a standard deviation.

// A sample as whole ticks and departures from them.
class Reading {
 public:
  Reading(const ClockSample& sample, double tick, const Scale& scale) : sample_(sample) {
    double total = 0;
    double total_ticks = 0;
    for (const double value : sample.values) {
      const double count = std::nearbyint(value / tick);
      if (!(std::abs(value / tick - count) < 0.4)) return;
      if (count == 0 && !scale.holds_zero()) return;
      // Times that are equal stay equal when rounded, so only a zero is no ticks.
      if (count == 0 && std::abs(value) > std::min(1e-9, 1e-6 * tick)) zeros_exact_ = false;
      counts_.push_back(count);
      total += std::copysign(1.0, count + 0.5) * value;
      total_ticks += std::abs(count);
    }
    if (total_ticks == 0 || total_ticks > 1e14 || total < 1e-200 || total > 1e200) return;
    clock_.scale = scale;
    if (scale.kind == Scale::Kind::kShifted) {
      fit_line();
    } else {
      // The errors of a run's intervals cancel in its sum, which therefore times the clock closely.
      set_rate(total_ticks / total);
      const double doubt = static_cast<double>(sample.run_ends.size()) * clock_.noise / total;
      set_rate(roundest(clock_.rate, 2 * doubt + 1e-13));
    }
    clock_.period = period();
  }

  const Clock& clock() const { return clock_; }

  // Whether the departures are errors of timing, rather than real variation around a few means.
  bool explains() const {
    const double share = clock_.noise * clock_.rate;
    if (!clock_.ticks() || share > kWidest) return false;
    if (share < 1e-10 && zeros_exact_ && clock_.scale.plain()) return true;
    const std::size_t kinds = distinct(thin_out(counts_)).size();
    // A scale that was fitted to some values is tested only by one more.
    const bool logs = clock_.scale.kind == Scale::Kind::kLog;
    if (clock_.scale.fitted && kinds < (logs || share > kExact ? 4 : 3)) return false;
    if (zeros_exact_ && is_rounding(share, kinds)) return true;
    return clock_.period == 0 && departing() >= 32 && long_runs() && cancels() && is_jitter(kinds);
  }

 private:
  bool is_rounding(double share, std::size_t kinds) const {
    if (share < 1e-10 || (share <= kTiny && kinds >= 3)) return true;
    // A few odd values among exact ones can fit some lattice by chance.
    if (departing() < (share > kSlight ? 32 : 12)) return false;
    if (clock_.period > 0)
      return share <= (kinds > 1 ? kSlight : kExact) && cancels() && few_per_tick();
    // Values that were rounded after they were scaled have errors that do not cancel.
    const bool rounded_after = !clock_.scale.plain() && !clock_.scale.fitted && kinds >= 4;
    if (share <= kSlight && (kinds >= 8 || rounded_after)) return few_per_tick();
    return (share <= kSlight || kinds >= 3) && long_runs() && cancels() && few_per_tick();
  }

  bool long_runs() const { return sample_.values.size() >= 8 * sample_.run_ends.size(); }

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

  double departure(std::size_t i) const {
    return sample_.values[i] - origin_ - counts_[i] / clock_.rate;
  }

  void set_rate(double rate) {
    clock_.rate = rate;
    clock_.noise = 0;
    for (std::size_t i = 0; i < counts_.size(); ++i) {
      clock_.noise = std::max(clock_.noise, std::abs(departure(i)));
    }
  }

  // Where the ticks need not start from 0, least squares finds both their origin and their rate.
  void fit_line() {
    const auto size = static_cast<double>(counts_.size());
    const double mean = std::accumulate(counts_.begin(), counts_.end(), 0.0) / size;
    double squares = 0;
    double products = 0;
    for (std::size_t i = 0; i < counts_.size(); ++i) {
      squares += (counts_[i] - mean) * (counts_[i] - mean);
      products += (counts_[i] - mean) * sample_.values[i];
    }
    origin_ = std::accumulate(sample_.values.begin(), sample_.values.end(), 0.0) / size -
              mean * products / squares;
    clock_.scale.constant += origin_;
    zeros_exact_ = true;
    set_rate(squares / products);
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

  // Rounding gives each tick two or three values. The last values are used, as single precision
  // coarsens while times grow.
  bool few_per_tick() const {
    const auto last =
        static_cast<std::ptrdiff_t>(std::min(ClockSample::kRunLength, counts_.size()));
    const std::vector<double> values(sample_.values.end() - last, sample_.values.end());
    return distinct(values, clock_.noise / 1000).size() <=
           4 * distinct({counts_.end() - last, counts_.end()}).size();
  }

  // A program that polls for events stamps each a little off its tick. Tapping to a beat has errors
  // that cancel too, but they are larger, and nearly every interval is one beat long.
  bool is_jitter(std::size_t kinds) const {
    const auto size = static_cast<double>(counts_.size());
    double squares = 0;
    double products = 0;
    double changes = 0;
    for (std::size_t i = 1; i < counts_.size(); ++i) {
      squares += departure(i) * departure(i);
      products += departure(i) * departure(i - 1);
      changes += counts_[i] != counts_[i - 1] ? 1 : 0;
    }
    const double spread = std::sqrt(squares / size) * clock_.rate;
    return size >= 2 * ClockSample::kRunLength && kinds >= 2 && products < -0.3 * squares &&
           spread <= (4 * changes >= size ? kWidestJitter : kSlight / 3);
  }

  // The departures of a clean cycle's means cancel too, at each turn.
  std::size_t period() const {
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
    for (std::size_t period = 1; period <= ClockSample::kRunLength / 2; ++period) {
      if (repeats_after(period)) return period;
    }
    return 0;
  }

  const ClockSample& sample_;
  std::vector<double> counts_;
  Clock clock_;
  double origin_ = 0;  // The time of tick 0.
  bool zeros_exact_ = true;
};

}  // namespace

Clock read_on_tick(const ClockSample& times, double tick, const Scale& scale) {
  const Reading reading(times, tick, scale);
  return reading.explains() ? reading.clock() : Clock{};
}

}  // namespace storedinfo
