#include "binning/levels_or_memory.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace storedinfo {
namespace {

constexpr double kLeastExcess = 0.08;  // Roughly the share of variance between the strata.
constexpr double kDoubt = 1.5;  // The errors by which the halves may be more alike than they seem.

// A Gaussian series with correlation r shows asin(scale * r) / asin(scale). The scale is 1/2 for
// its ranks, and 1 for its signs. Near 0, it gives a chain of symbols, which forgets fastest.
struct Model {
  double scale;
  double top = std::asin(scale);

  double shown(double correlation) const { return std::asin(scale * correlation) / top; }
  double memory(double shown) const { return std::sin(shown * top) / scale; }
};

// Of the pairs with a value in each half, the share at each lag from 1.
using LagShares = std::vector<double>;

LagShares lag_shares(const HalfLengths& strata) {
  LagShares shares;
  for (std::size_t length = 1; length <= kMostOfHalf; ++length) {
    if (strata[length] == 0) continue;
    shares.resize(2 * length - 1);
    for (std::size_t lag = 1; lag < 2 * length; ++lag) {
      shares[lag - 1] += strata[length] * static_cast<double>(std::min(lag, 2 * length - lag));
    }
  }
  const double pairs = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share /= pairs;
  return shares;
}

// The mean correlation between values from the two halves, with one step of memory and no levels.
double across_halves(const LagShares& shares, double memory, Model model) {
  double sum = 0;
  double at_lag = memory;
  for (std::size_t i = 0; i < shares.size() && at_lag > 1e-4; ++i, at_lag *= memory) {
    sum += shares[i] * model.shown(at_lag);
  }
  return sum;
}

// The correlation due to levels, if the halves correlate by `far`. Levels cancel in the differences
// between values, so those reveal the memory itself.
double share_of_levels(const LagShares& shares, double near, double far, Model model) {
  double low = 0;
  double high = model.memory(near);
  while (high - low > 0.002) {
    const double middle = (low + high) / 2;
    const double rest = 1 - across_halves(shares, middle, model);
    ((1 - model.shown(middle)) * (1 - far) > (1 - near) * rest ? low : high) = middle;
  }
  return (near - model.shown(low)) / (1 - model.shown(low));
}

double mean_half(const HalfLengths& strata) {
  double count = 0;
  double values = 0;
  for (std::size_t length = 1; length <= kMostOfHalf; ++length) {
    count += strata[length];
    values += strata[length] * static_cast<double>(length);
  }
  return values / count;
}

}  // namespace

Verdict levels_or_memory(const Likeness& likeness, Shown shown) {
  const double near = std::clamp(likeness.near, 0.0, 0.999);
  // Codes can come from many kinds of series. A slow one must not pass for levels, and a quick one
  // leaves the most room for them.
  const Model slowest{shown == Shown::kRanks ? 0.5 : 1};
  const Model quickest{shown == Shown::kRanks ? 0.5 : 0.01};
  const LagShares shares = lag_shares(likeness.strata);
  const double expected = across_halves(shares, slowest.memory(near), slowest);
  // About this many values of a half count as one.
  const double span = 1 / ((1 - near) / (1 + near) + 0.8 / mean_half(likeness.strata));
  const double error = std::max(span, 1.0) * likeness.error * (1 - expected);
  // The more alike neighbours are, the more a wrong join would add, and the less evidence is asked.
  const double needed = std::clamp(5 - 4 * near, 2.0, 3.0) * error;
  const bool differ = likeness.far - expected > std::max(kLeastExcess * (1 - expected), needed);
  return {differ, share_of_levels(shares, near, likeness.far + kDoubt * error, quickest)};
}

}  // namespace storedinfo
