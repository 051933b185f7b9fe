#include "clock/bound.h"

#include "clock/renewal.h"
#include "support/gaussian.h"

namespace storedinfo {
namespace {

// The histogram gives the smoothest density that fits it, which stores as little as half of what
// the true one does. A peak may be narrower than a phase, and so stores more still, and for longer.
constexpr double kSmoothed = 2;
constexpr double kSmoothedPeak = 3;
constexpr double kPeakDecay = 0.75;

constexpr double kMostBlur = 0.45;    // At 1/2 the record would hold nothing but errors.
constexpr double kMostMemory = 0.99;  // A correlation of 1 would hold infinite bits.
constexpr double kLeastBits = 0.001;  // The last digit that is printed.

// A smaller bound still matters if it could move a test, by about half a standard error.
double if_noticeable(double bits, double pairs) {
  constexpr double kLeastInAll = 0.3;
  return bits >= kLeastBits || bits * pairs >= kLeastInAll ? bits : 0;
}

double true_correlation(double recorded, double blur, std::size_t lag) {
  const double corrected = (recorded + (lag == 1 ? blur : 0)) / (1 - 2 * blur);
  return std::clamp(corrected, -kMostMemory, kMostMemory);
}

// The bits of the true correlation, less those of the recorded one.
double bits_lost(double recorded, double blur, std::size_t lag) {
  return gaussian_bits(std::abs(true_correlation(recorded, blur, lag))) -
         gaussian_bits(std::min(std::abs(recorded), kMostMemory));
}

// Adds a part's `share` to a mean of bounds.
void add(ClockBound& mean, const ClockBound& part, double share) {
  if (part.bits == 0) return;
  mean.bits += share * part.bits;
  mean.persistence += share * part.bits / mean.bits * (part.persistence - mean.persistence);
  mean.blur += share * part.blur;
}

// For Gaussian intervals c is 1 / (12 v), where v is their recorded variance in ticks. That is
// nearer than the smoothed density's c, but only for a hump that lies clear of the window's ends.
double gaussian_blur(const Histogram& histogram) {
  constexpr double kNearlyAll = 0.99;
  double inside = 0;
  double sum = 0;
  double squares = 0;
  for (std::size_t i = 1; i < histogram.shares.size(); ++i) {
    const auto tick = static_cast<double>(i);
    inside += histogram.shares[i];
    sum += histogram.shares[i] * tick;
    squares += histogram.shares[i] * tick * tick;
  }
  const double variance = (squares - sum * sum / inside) / inside;
  return inside >= kNearlyAll && variance > 0 ? 1 / (12 * variance) : 0;
}

ClockBound bound_from(const Renewal& renewal, double least_blur = 0) {
  constexpr double kMostBits = 1;  // A phase only decides between two ticks.
  return {std::min((renewal.peaked ? kSmoothedPeak : kSmoothed) * renewal.bits, kMostBits),
          std::pow(renewal.persistence, renewal.peaked ? kPeakDecay : 1),
          std::min(std::max(gaussian_correlation(renewal.bits), least_blur), kMostBlur)};
}

// A small sample shows whether the clock is fine, and is then enough.
ClockBound bound_span(const Timed& timed) {
  constexpr std::size_t kFewest = 512;  // These give c to about a quarter of itself.
  constexpr std::size_t kMost = 16384;  // These show a skirt of a thousandth beside a peak.
  constexpr std::size_t kOneIn = 32;    // Longer series notice smaller bounds.
  constexpr double kFine = 0.001;       // Below this bound, deconvolving changes little.
  const std::size_t few = std::clamp((timed.span.end - timed.span.begin) / kOneIn, kFewest, kMost);
  ClockBound rough;
  for (const Histogram& histogram : histograms_of(timed, few)) {
    add(rough, bound_from({rough_renewal_bits(histogram)}), histogram.weight);
  }
  if (rough.bits < kFine) return rough;
  ClockBound bound;
  for (const Histogram& histogram : histograms_of(timed, kMost)) {
    if (histogram.cycle) return {};
    add(bound, bound_from(renewal_of(histogram), gaussian_blur(histogram)), histogram.weight);
  }
  return bound;
}

}  // namespace

double ClockBound::added(std::size_t lag, double pairs, double correlation) const {
  constexpr double kClearly = 3;  // Standard errors. No clock makes long follow long.
  if (lag == 0 || (lag == 1 && correlation * std::sqrt(pairs) > kClearly)) return 0;
  if (lag == 1) {
    // The clock's alternation also adds to any that is real.
    const double gained = -bits_lost(correlation, blur, lag);
    return if_noticeable(gained >= kLeastBits ? std::max(bits, gained) : bits, pairs);
  }
  // Nearly equal intervals meet the ticks in a slow beat, which can store up to a bit at any lag.
  const double beat = std::pow(persistence, 4);
  const double decay = std::pow(persistence, static_cast<double>(lag - 1));
  return if_noticeable(std::max(bits, beat) * decay, pairs);
}

// Whatever the correlation does not account for is weakened as a small correlation would be.
double ClockBound::hidden(std::size_t lag, double recorded, double correlation) const {
  if (blur == 0 || lag == 0) return 0;
  const double rest = std::max(recorded - gaussian_bits(std::abs(correlation)), 0.0);
  const double lost = bits_lost(correlation, blur, lag) + rest / std::pow(1 - 2 * blur, 2) - rest;
  return lost >= kLeastBits ? lost : 0;
}

// A clock weakens lag 1 more than the next, so a chain that is fitted to it forgets too fast.
double ClockBound::beyond_chain(std::size_t lag, double pairs, double lag_one_correlation) const {
  if (bits == 0 || lag < 2) return 0;
  const double most_blur = std::min(gaussian_correlation(bits), kMostBlur);
  const double memory = true_correlation(lag_one_correlation, most_blur, 1);
  // A rhythm that changes less from step to step than the errors do beats against the ticks.
  if (memory > 1 - most_blur / 2) return 1;
  const auto steps = static_cast<double>(lag);
  const double beyond = gaussian_bits((1 - 2 * most_blur) * std::pow(memory, steps)) -
                        gaussian_bits(std::pow(lag_one_correlation, steps));
  return std::max(if_noticeable(beyond, pairs), added(lag - 1, pairs, 0));
}

ClockBound clock_bound(const Ticks& ticks, const Positions& stratum_ends,
                       const std::vector<double>& thresholds) {
  ClockBound bound;
  for (const Ticks::Span& span : ticks.spans()) {
    add(bound, bound_span({ticks.series(), span, stratum_ends, thresholds}),
        static_cast<double>(span.end - span.begin) / static_cast<double>(ticks.series().size));
  }
  return bound;
}

}  // namespace storedinfo
