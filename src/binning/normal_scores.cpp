#include "binning/normal_scores.h"

#include <cmath>

#include "binning/sorting.h"

namespace storedinfo {
namespace {

// Normal quantiles of shares that lie close together: a short series around the last exact one.
class NormalQuantiles {
 public:
  double of(double share) {
    while (std::abs((share - share_) * slope_) > kReach) {
      // Far away the series is no guide, so each step towards the share is kept short.
      move_to(quantile_ + std::clamp((share - share_) * slope_, -kLongestStep, kLongestStep));
    }
    const double step = (share - share_) * slope_;
    return quantile_ + step * (1 + step * (second_ + step * third_));
  }

 private:
  static constexpr double kReach = 0.01;        // Within it the series is as exact as a float.
  static constexpr double kLongestStep = 0.25;  // The slope changes little across it.

  void move_to(double quantile) {
    quantile_ = quantile;
    share_ = std::erfc(-quantile / std::sqrt(2.0)) / 2;
    slope_ = std::sqrt(2 * kPi) * std::exp(quantile * quantile / 2);
    second_ = quantile / 2;
    third_ = (1 + 2 * quantile * quantile) / 6;
  }

  double quantile_ = 0;
  double share_ = 0.5;
  double slope_ = std::sqrt(2 * kPi);
  double second_ = 0;
  double third_ = 1.0 / 6;
};

}  // namespace

Scores normal_scores(const Series& series, Workers& workers) {
  Scores scores = allocate<float>(series.size);
  Parts(series.size, kNanosecondsToRead, workers).run([&](const Part& part) {
    std::fill(&scores[part.begin], scores.get() + part.end, static_cast<float>(kNaN));
  });
  rank_values(series, workers, [out = scores.get()](const RankedRun& run) {
    NormalQuantiles quantiles;
    const double half_share = 0.5 / static_cast<double>(run.total);
    for (std::size_t first = 0, end = 1; first < run.size; first = end++) {
      while (end < run.size && !run.values[end].starts_tie) ++end;
      const auto twice_middle = static_cast<double>(2 * run.first_rank + first + end);
      const auto score = static_cast<float>(quantiles.of(twice_middle * half_share));
      for (std::size_t i = first; i < end; ++i) out[run.values[i].row] = score;
    }
  });
  return scores;
}

}  // namespace storedinfo
