#include "clock/departures.h"

#include <numeric>

namespace storedinfo {
namespace {

// Departures, as shares of a tick.
constexpr double kOfDoubles = 1e-5;     // Date-times on a clock of 0.1 s.
constexpr double kSlight = 0.035;       // Video frames written to three decimals.
constexpr double kWidestJitter = 0.18;  // People who tap to a beat vary more than programs do.

}  // namespace

Departures::Departures(const Sample& counts) {
  for (const double count : counts) {
    ticks_.push_back(std::rint(count));
    departures_.push_back(count - ticks_.back());
    widest_ = std::max(widest_, std::abs(departures_.back()));
  }
  kinds_ = static_cast<double>(levels_of(ticks_).size());
  cycle_ = is_cycle(ticks_);
  // Only the last values are counted, since single precision coarsens as the times grow.
  constexpr std::size_t kMostPerTick = 4;  // Rounding two times gives two or three values.
  constexpr double kSame = 1e-3;           // Of the widest departure: less comes from arithmetic.
  const Sample last(counts.end() - static_cast<std::ptrdiff_t>(std::min(kRunLength, counts.size())),
                    counts.end());
  const std::size_t values = levels_of(last, kSame * widest_).size();
  const std::size_t ticks = levels_of(last, 2 * kWidestDeparture).size();
  split_ = values > ticks;
  rounded_ = values <= kMostPerTick * ticks;
}

bool Departures::negligible() const {
  constexpr double kChance = 1e-6;  // Small enough for the dozens of lattices that are tried.
  for (std::size_t i = 0; i < ticks_.size(); ++i) {
    // Equal times stay equal when rounded, so only a zero is no ticks.
    if (ticks_[i] == 0 && std::abs(departures_[i]) > kOfDoubles) return false;
  }
  // One kind of tick is spent on fitting the rate.
  return rounded_ && widest_ <= kSlight && std::pow(2 * widest_, kinds_ - 1) <= kChance;
}

bool Departures::cancel() const {
  return split_ && widest_ <= widest_allowed() &&
         (sums_vary_little() || (rounded_ && running_sum_stays_small()));
}

// The means of a clean cycle cancel too, and so do taps to a beat. So wide departures count as
// errors only among ticks that vary.
double Departures::widest_allowed() const {
  if (cycle_) return !rounded_ ? 0 : kinds_ > 1 ? kSlight : kOfDoubles;
  if (rounded_) return kinds_ > 2 ? kWidestDeparture : kSlight;
  constexpr double kOften = 0.25;  // Nearly every tap is one beat after the last.
  double changes = 0;
  for (std::size_t i = 1; i < ticks_.size(); ++i) {
    changes += std::abs(ticks_[i] - ticks_[i - 1]) > 0 ? 1 : 0;
  }
  return changes >= kOften * static_cast<double>(ticks_.size()) ? kWidestJitter : kSlight;
}

// A sum of consecutive errors varies no more than one of them does.
bool Departures::sums_vary_little() const {
  constexpr std::ptrdiff_t kTerms = 8;
  constexpr double kMostRatio = 0.3;  // Errors give 1 / kTerms, and independent variation 1.
  constexpr int kLeastSums = 100;     // Independent variation then passes under once in 1,000.
  double of_sums = 0;
  double of_terms = 0;
  int sums = 0;
  for (auto first = departures_.begin(); departures_.end() - first >= kTerms; ++first) {
    const double sum = std::accumulate(first, first + kTerms, 0.0);
    if (std::isnan(sum)) continue;
    of_sums += sum * sum;
    of_terms += std::inner_product(first, first + kTerms, first, 0.0);
    ++sums;
  }
  return sums >= kLeastSums && of_sums < kMostRatio * of_terms;
}

// Rounding errors may creep one way for many steps, but their sum never passes the last digit.
bool Departures::running_sum_stays_small() const {
  constexpr double kMostRange = 2.5;  // The widest departure is at least half of that digit.
  constexpr int kLeastTested = 40;    // A few odd values among exact ones prove nothing,
  constexpr int kLeastTerms = 4;      // and nor does the start of a run.
  constexpr double kDeparts = 1.0 / 64;
  int tested = 0;
  int terms = 0;
  double sum = 0;
  Range range{0, 0};
  for (const double departure : departures_) {
    if (std::isnan(departure)) {
      sum = terms = 0;
      range = {0, 0};
      continue;
    }
    sum += departure;
    range = {std::min(range.low, sum), std::max(range.high, sum)};
    if (range.high - range.low > kMostRange * widest_) return false;
    if (std::abs(departure) > kDeparts * widest_ && ++terms > kLeastTerms) ++tested;
  }
  return tested >= kLeastTested;
}

}  // namespace storedinfo
