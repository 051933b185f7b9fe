#include "resample/flow_test.h"

#include <algorithm>

namespace storedinfo {
namespace {

// The largest standard score of some statistics, in the data and in each surrogate.
struct MostUnusual {
  explicit MostUnusual(const std::vector<FlowStatistic>& statistics)
      : surrogates(statistics.front().simulated.size()) {
    for (const FlowStatistic& statistic : statistics) {
      if (statistic.sides == FlowStatistic::Sides::kUpper) {
        score = std::max(score, surrogates.add(statistic.observed, statistic.simulated));
      } else if (statistic.sides == FlowStatistic::Sides::kBoth) {
        score = std::max(score, surrogates.add_both_sides(statistic.observed, statistic.simulated));
      }
    }
  }

  double p_value() const { return surrogates.adjusted(score); }

  Family surrogates;
  double score = -kInfinity;
};

NullSummary band_beside(double estimate, const FlowStatistic& statistic) {
  const NullSummary band = summarise_null(statistic.simulated);
  const double offset = estimate - statistic.observed;
  return {band.null_mean + offset, band.null_lower + offset, band.null_upper + offset};
}

}  // namespace

FlowTest FlowFamily::add(const FlowDraws& draws, double estimate) {
  const MostUnusual of_shifted(draws.shifted);
  const MostUnusual of_permuted(draws.permuted);
  shifted.merge(of_shifted.surrogates);
  permuted.merge(of_permuted.surrogates);
  const NullSummary first = band_beside(estimate, draws.shifted.front());
  const NullSummary second = band_beside(estimate, draws.permuted.front());
  return {first.null_upper > second.null_upper ? first : second,
          std::max(of_shifted.p_value(), of_permuted.p_value()), of_shifted.score,
          of_permuted.score};
}

void FlowFamily::merge(const FlowFamily& other) {
  shifted.merge(other.shifted);
  permuted.merge(other.permuted);
}

double FlowFamily::adjusted(double shifted_score, double permuted_score) const {
  return std::max(shifted.adjusted(shifted_score), permuted.adjusted(permuted_score));
}

}  // namespace storedinfo
