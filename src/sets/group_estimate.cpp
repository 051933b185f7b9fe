#include "sets/group_estimate.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "sets/rarefaction.h"

namespace storedinfo {
namespace {

// What the spread of the trials cannot show, in nats a trial.
struct Allowance {
  double below = 0;
  double above = 0;
  double bias = 0;
  double capacity = 0;
};

// Trials that all agree still leave room for a few unseen errors: -ln(tail) of them, as in the
// rule of three. This adds what that many more or fewer correct reports would change.
void allow_for(const Design& design, const CurvePoint& fit, double trials, double all_trials,
               const GroupOptions& options, Allowance& allowance) {
  const double weight = trials / all_trials;
  const double shift = -std::log(options.tail) / all_trials;
  const Interval reach = information_between(design, solve_mean(design, fit.mean - shift),
                                             solve_mean(design, fit.mean + shift));
  allowance.below += weight * (fit.nats - reach.lower);
  allowance.above += weight * (reach.upper - fit.nats);
  allowance.bias += weight * remaining_bias(design, options.correction);
  allowance.capacity =
      std::max({allowance.capacity, -design.log_chance(0), -design.log_chance(design.steps())});
}

// Student's interval on the scale of the square root, where information near 0 is not skewed.
Interval spread_interval(const Shares& shares, double quantile, const Allowance& allowance) {
  const double half = quantile * shares.standard_error();
  const double size = shares.uncorrected();
  const double skew = half > 0 && size > 0 ? half * half / (4 * size) : 0;
  const double fall = half < 2 * size ? half - skew : std::max(size, shares.mean());
  return {shares.mean() - std::hypot(fall, allowance.below),
          shares.mean() + std::hypot(half + skew, allowance.above)};
}

void add_class(const TrialClass& group, const GroupOptions& options, Shares& shares,
               Workers& workers) {
  if (group.design.steps() == 0) {
    shares.add(0, 0, group.rows.size());
  } else if (options.stage == 1) {
    add_stage_one(group, options.sent, options.received, shares);
  } else if (options.stage == 2) {
    add_stage_two(group, shares);
  } else if (options.stage == 3) {
    add_stage_three(group, options.correction, shares);
  } else {
    add_stage_four(group, options.correction, shares, workers);
  }
}

GroupEstimate summarise(const Shares& shares, Interval interval, std::size_t classes) {
  return {shares.mean(),
          shares.standard_error(),
          {std::max(0.0, interval.lower), std::max(0.0, interval.upper)},
          shares.uncorrected(),
          static_cast<double>(classes)};
}

}  // namespace

GroupEstimate estimate_group(const std::vector<TrialClass>& classes, const GroupOptions& options,
                             double quantile, Workers& workers) {
  const Rows rows{classes.front().rows.begin, classes.back().rows.end};
  Shares shares;
  Shares pooled;
  Allowance allowance;
  for (const TrialClass& group : classes) {
    workers.checkpoint();
    add_class(group, options, shares, workers);
    add_stage_three(group, options.correction, pooled);
    allow_for(group.design, group.fit, group.rows.size(), rows.size(), options, allowance);
  }

  Interval interval = spread_interval(shares, quantile, allowance);
  if (options.stage <= 2) {
    // Counting outcomes adds chi-squared noise, which a few trials' spread may not show.
    const double freedom = shares.cells() - static_cast<double>(classes.size());
    const double noise = quantile * std::sqrt(freedom / 2) / rows.size();
    interval.lower = std::min(interval.lower, shares.mean() - noise);
  } else if (options.stage == 4) {
    // More trials do not shrink stage IV's bias, which shows as its distance from stage III.
    const double gap = std::clamp(pooled.mean() - shares.mean(), -allowance.bias, allowance.bias);
    (gap < 0 ? interval.lower : interval.upper) += gap;
  }
  if (classes.size() == 1 && options.stage > 1) {
    const TrialClass& only = classes.front();
    const Interval exact = exact_interval(only.design, only.fit, rows.size(), options.tail);
    // No stage has less information than stage III, so none has a lower upper limit.
    interval.upper = std::max(interval.upper, exact.upper);
    if (options.stage == 3) interval.lower = std::min(interval.lower, exact.lower);
    if (rows.size() == 1) interval = exact;
  }
  if (options.stage > 1) interval.upper = std::min(interval.upper, allowance.capacity);
  return summarise(shares, interval, classes.size());
}

GroupEstimate estimate_rarefied(const Trials& trials, Rows rows, double items,
                                const GroupOptions& options, double quantile, Workers& workers) {
  Shares shares;
  Allowance allowance;
  Interval exact{0, 0};
  for (std::size_t row = rows.begin; row < rows.end; ++row) {
    double nats = 0;
    double bias = 0;
    each_subsample(trials, row, items, [&](const Design& design, double correct, double chance) {
      workers.checkpoint();
      const CurvePoint fit = solve_mean(design, correct - design.lowest());
      nats += chance * fit.nats;
      bias += chance * bias_correction(design, fit.mean, 1, options.correction);
      allow_for(design, fit, chance, rows.size(), options, allowance);
      if (rows.size() > 1) return;
      const Interval limits = exact_interval(design, fit, 1, options.tail);
      exact.lower += chance * limits.lower;
      exact.upper += chance * limits.upper;
    });
    shares.add(nats - bias, nats, 1);
  }
  // More trials do not shrink stage IV's bias.
  const Interval spread = spread_interval(shares, quantile, allowance);
  const Interval biased{spread.lower - allowance.bias,
                        std::min(spread.upper + allowance.bias, allowance.capacity)};
  return summarise(shares, rows.size() > 1 ? biased : exact, classes_of(trials, rows).size());
}

}  // namespace storedinfo
