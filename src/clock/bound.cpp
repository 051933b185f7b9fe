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

// The mean of bounds, each of which holds for some number of values.
class MeanBound {
 public:
  void add(const ClockBound& part, double values) {
    bits_.add(part.bits, values);
    persistence_.add(part.persistence, values * part.bits);
    beat_.add(part.beat, values);
    blur_.add(part.blur, values);
  }
  ClockBound mean() const {
    return bits_.sum > 0 ? ClockBound{bits_.mean(), persistence_.mean(), beat_.mean(), blur_.mean()}
                         : ClockBound{};
  }

 private:
  Moments bits_, persistence_, beat_, blur_;
};

// For Gaussian intervals c is 1 / (12 v), where v is their recorded variance in ticks. That is
// nearer than the smoothed density's c, but only for a hump that lies clear of the window's ends.
double gaussian_blur(const Histogram& histogram) {
  constexpr double kNearlyAll = 0.99;
  const Moments hump = histogram.moments(1, kMostTicks);
  const bool clear = hump.count >= kNearlyAll * histogram.values && hump.variance() > 0;
  return clear ? 1 / (12 * hump.variance()) : 0;
}

// A clock spreads one length over two ticks. So if most values have no neighbour, they were set.
bool set_by_design(const Histogram& histogram) {
  const std::valarray<double>& counts = histogram.counts;
  double alone = 0;
  for (std::size_t k = 1; k + 1 < counts.size(); ++k) {
    alone += counts[k - 1] + counts[k + 1] == 0 ? counts[k] : 0;
  }
  return 2 * alone > histogram.values;
}

ClockBound bound_from(const std::vector<Histogram>& histograms, int steps) {
  constexpr double kMostBits = 1;  // A phase only decides between two ticks.
  MeanBound bound;
  for (const Histogram& histogram : histograms) {
    const auto [bits, persistence, peaked] =
        set_by_design(histogram) ? Renewal{} : renewal_of(histogram, steps);
    const double blur = std::max(gaussian_correlation(bits), gaussian_blur(histogram));
    const double most = std::min((peaked ? kSmoothedPeak : kSmoothed) * bits, kMostBits);
    const double lasting = std::pow(persistence, peaked ? kPeakDecay : 1);
    bound.add({most, lasting, kMostBits * std::pow(lasting, 4), std::min(blur, kMostBlur)},
              histogram.values);
  }
  return bound.mean();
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
  constexpr std::size_t kFewest = 512;  // These give c to about a quarter of itself.
  constexpr std::size_t kOneIn = 32;    // Longer series notice smaller bounds.
  constexpr int kSteps = 200;           // Further ones mostly sharpen the histogram's noise.
  MeanBound bound;
  for (const Ticks::Span& span : ticks.spans()) {
    const auto from = [&](std::size_t size, int steps) {
      return bound_from(histograms_of(ticks.series(), span, stratum_ends, thresholds, size), steps);
    };
    const std::size_t length = span.end - span.begin;
    // A small sample and one step show whether the clock is fine, and are then enough.
    const std::size_t few = std::clamp(length / kOneIn, kFewest, kMostSampled);
    const ClockBound rough = span.reading.ticks() ? from(few, 1) : ClockBound{};
    bound.add(rough.bits < kLeastBits ? rough : from(kMostSampled, kSteps),
              static_cast<double>(length));
  }
  return bound.mean();
}

}  // namespace storedinfo
