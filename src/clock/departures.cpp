#include "clock/departures.h"

#include <numeric>

namespace storedinfo {
namespace {

// The widest departures, as shares of a tick, that each kind of error gives.
constexpr double kOfDoubles = 1e-5;  // Date-times on a clock of 0.1 s.
constexpr double kSlight = 0.035;    // Video frames written to three decimals.
constexpr double kOfJitter = 0.18;   // People who tap to a beat vary more than programs do.
constexpr double kOfRounding = 0.3;  // Video frames written to two.

// An error in one time lengthens an interval as much as it shortens the next. So a sum of
// consecutive errors varies no more than one of them does.
bool sums_vary_little(const Sample& departures) {
  constexpr std::ptrdiff_t kTerms = 8;
  constexpr double kMostRatio = 0.3;  // Errors give 1 / kTerms, and independent variation 1.
  constexpr int kLeastSums = 100;     // Independent variation then passes under once in 1,000.
  double of_sums = 0;
  double of_terms = 0;
  int sums = 0;
  for (auto first = departures.begin(); departures.end() - first >= kTerms; ++first) {
    const double sum = std::accumulate(first, first + kTerms, 0.0);
    if (is_gap(sum)) continue;
    of_sums += sum * sum;
    of_terms += std::inner_product(first, first + kTerms, first, 0.0);
    ++sums;
  }
  return sums >= kLeastSums && of_sums < kMostRatio * of_terms;
}

// Rounding errors may creep one way for many steps, but their sum never passes the last digit.
bool sum_stays_small(const Sample& departures, double widest) {
  constexpr double kMostRange = 2.5;  // The widest departure is at least half of that digit.
  constexpr int kLeastTested = 40;    // A few odd values among exact ones prove nothing,
  constexpr int kLeastTerms = 4;      // and nor does the start of a run.
  // Of the widest. Common values depart by less from a mean that a few odd ones have shifted.
  constexpr double kDeparts = 1.0 / 8;
  int tested = 0;
  int terms = 0;
  double sum = 0;
  Range range{0, 0};
  for (const double departure : departures) {
    if (is_gap(departure)) {
      sum = terms = 0;
      range = {0, 0};
      continue;
    }
    sum += departure;
    range = {std::min(range.low, sum), std::max(range.high, sum)};
    if (range.high - range.low > kMostRange * widest) return false;
    if (std::abs(departure) > kDeparts * widest && ++terms > kLeastTerms) ++tested;
  }
  return tested >= kLeastTested;
}

// Whether the ticks change often. Nearly every tap to a beat is one beat after the last.
bool vary(const Sample& ticks) {
  std::size_t changes = 0;
  for (std::size_t i = 1; i < ticks.size(); ++i) {
    changes += std::abs(ticks[i] - ticks[i - 1]) > 0 ? 1 : 0;
  }
  return 4 * changes >= ticks.size();
}

// How many distinct values the last run takes. Single precision coarsens as the times grow.
double distinct_at_end(const Sample& sample, double tolerance) {
  const auto size = static_cast<std::ptrdiff_t>(std::min(kRunLength, sample.size()));
  return static_cast<double>(levels_of({sample.end() - size, sample.end()}, tolerance).size());
}

}  // namespace

bool are_timing_errors(const Sample& counts, bool evenly_spaced) {
  constexpr double kMostRounded = 4;  // Rounding gives a tick two or three values, and jitter many.
  constexpr double kChance = 1e-6;    // Small enough for all the lattices that are tried.
  constexpr double kSame = 1e-3;      // Of the widest departure: less comes from arithmetic.
  Sample ticks;
  Sample departures;
  double widest = 0;
  for (const double count : counts) {
    ticks.push_back(std::rint(count));
    departures.push_back(count - ticks.back());
    widest = std::max(widest, std::abs(departures.back()));
  }
  const auto kinds = static_cast<double>(levels_of(ticks).size());
  const double values_each = distinct_at_end(counts, kSame * widest) / distinct_at_end(ticks, 0);
  const bool rounded = values_each <= kMostRounded;
  // No chance hits so many different ticks so closely. One of them is spent on fitting the rate.
  const bool negligible = widest <= kSlight && std::pow(2 * widest, kinds - 1) <= kChance;
  if (evenly_spaced && negligible && rounded) return true;
  const bool cancel =
      sums_vary_little(departures) || (rounded && sum_stays_small(departures, widest));
  if (values_each == 1 || !cancel) return false;
  // The means of a cycle cancel too, and so do taps to a beat. So wide departures count as errors
  // only among ticks that vary.
  if (is_cycle(ticks)) {
    return evenly_spaced && rounded && widest <= (kinds > 1 ? kSlight : kOfDoubles);
  }
  if (rounded) return widest <= (kinds > 2 ? kOfRounding : kSlight);
  return widest <= (vary(ticks) ? kOfJitter : kSlight);
}

}  // namespace storedinfo
