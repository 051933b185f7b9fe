#include "sets/stages.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <unordered_map>

#include "sets/interval.h"
#include "support/count_logs.h"

namespace storedinfo {
namespace {

// Chances below this change no bias that matters, and may be only the rounding of an inversion.
constexpr double kLeastWeight = 1e-13;

// The jackknife's stand-in for ln(count): c ln c - (c - 1) ln(c - 1).
double jackknife_log(double count) {
  return CountLogTable::get()[static_cast<std::uint32_t>(count)].step;
}

// The mean of jackknife_log(1 + n), where n is binomial: `others` trials, each with this `chance`.
double expected_jackknife_log(double others, double chance) {
  if (others * chance < kLeastWeight) return 0;
  if (chance >= 1) return jackknife_log(others + 1);
  const double odds = chance / (1 - chance);
  const double mode = std::floor((others + 1) * chance);
  double total = 1;
  double sum = jackknife_log(mode + 1);
  for (const double direction : {1.0, -1.0}) {
    double count = mode;
    double weight = 1;
    while (weight > kLeastWeight) {
      weight *= direction > 0 ? odds * (others - count) / (count + 1)
                              : count / (odds * (others - count + 1));
      count += direction;
      total += weight;
      sum += weight * jackknife_log(count + 1);
    }
  }
  return sum / total;
}

// How far the jackknife's estimate of ln(chance) is too high, for an outcome that occurred.
double jackknife_bias(double trials, double chance) {
  return expected_jackknife_log(trials - 1, chance) - jackknife_log(trials) - std::log(chance);
}

// The mean of that bias when scores follow the fitted distribution. Stage I counts pairs of sets,
// and gives their number as `outcomes`. Stage II counts only the scores, and gives 1.
double fitted_bias(const TrialClass& group, double outcomes) {
  const Window window = Distribution(group.design, group.fit.alpha).window();
  double step = window.first;
  double bias = 0;
  for (const double chance : window.probabilities) {
    const double alike = outcomes > 1 ? outcomes * std::exp(group.design.log_chance(step)) : 1;
    if (chance > 0) {
      bias += chance * jackknife_bias(group.rows.size(), chance / std::max(1.0, alike));
    }
    step += 1;
  }
  return bias;
}

// Calls `visit(step, count)` for each score that occurs.
template <typename Visit>
void each_score(const TrialClass& group, Visit visit) {
  const double* correct = group.scores;
  const auto alike = [correct](std::size_t a, std::size_t b) { return correct[a] == correct[b]; };
  for (const Rows& run : runs_of(group.rows, alike)) {
    visit(correct[run.begin] - group.design.lowest(), run.size());
  }
}

}  // namespace

double scale_to_chance(const Design& design, double trials, Correction correction) {
  if (design.steps() == 0) return 1;
  const Distribution random(design, 0);
  const double centre = std::floor(trials * design.chance());
  const Window totals = centred_total(random, centre / trials, trials);
  // A wide distribution is smooth, so a few of its totals in each standard deviation give its
  // means.
  constexpr double kTotalsADeviation = 3;
  const auto stride = static_cast<std::size_t>(
      std::max(1.0, std::sqrt(trials * random.variance()) / kTotalsADeviation));
  double information = 0;
  double bias = 0;
  for (std::size_t index = 0; index < totals.probabilities.size(); index += stride) {
    const double chance = totals.probabilities[index];
    if (chance < kLeastWeight) continue;
    const double mean = (centre + std::round(totals.first) + static_cast<double>(index)) / trials;
    information += chance * solve_mean(design, mean).nats;
    bias += chance * bias_correction(design, mean, trials, correction);
  }
  return information / bias;
}

void add_stage_one(const TrialClass& group, const int* sent, const int* received, Shares& shares) {
  constexpr std::int64_t kSets = std::int64_t{1} << 32U;
  using Counts = std::unordered_map<std::int64_t, double>;
  Counts sent_counts;
  Counts received_counts;
  Counts pair_counts;
  for (std::size_t row = group.rows.begin; row < group.rows.end; ++row) {
    sent_counts[sent[row]] += 1;
    received_counts[received[row]] += 1;
    pair_counts[sent[row] * kSets + received[row]] += 1;
  }
  const double trials = group.rows.size();
  const auto rows = static_cast<double>(sent_counts.size());
  const auto columns = static_cast<double>(received_counts.size());
  double offset = jackknife_log(trials);
  if (rows > 1 && columns > 1) {
    offset -= fitted_bias(group, rows * columns) - jackknife_bias(trials, 1 / rows) -
              jackknife_bias(trials, 1 / columns);
  }
  for (const auto& [pair, count] : pair_counts) {
    const double row_total = sent_counts[pair / kSets];
    const double column_total = received_counts[pair % kSets];
    shares.add(
        jackknife_log(count) - jackknife_log(row_total) - jackknife_log(column_total) + offset,
        std::log(count * trials / (row_total * column_total)), count);
  }
}

void add_stage_two(const TrialClass& group, Shares& shares) {
  const double trials = group.rows.size();
  // One trial says nothing of the distribution's shape, so only its score can be judged.
  if (trials == 1) {
    const double bias = bias_correction(group.design, group.fit.mean, 1, Correction::kGraded);
    shares.add(group.fit.nats - bias, -group.design.log_chance(group.fit.mean), 1);
    return;
  }
  const double offset = jackknife_log(trials) + fitted_bias(group, 1);
  each_score(group, [&](double step, double count) {
    const double log_chance = group.design.log_chance(step);
    shares.add(jackknife_log(count) - offset - log_chance, std::log(count / trials) - log_chance,
               count);
  });
}

void add_stage_three(const TrialClass& group, Correction correction, Shares& shares) {
  const CurvePoint& fit = group.fit;
  const double bias =
      group.scale.pooled * bias_correction(group.design, fit.mean, group.rows.size(), correction);
  each_score(group, [&](double step, double count) {
    const double pull = step == fit.mean ? 0 : fit.alpha * (step - fit.mean);
    shares.add(fit.nats - bias + pull, fit.nats, count);
  });
}

void add_stage_four(const TrialClass& group, Correction correction, Shares& shares,
                    Workers& workers) {
  each_score(group, [&](double step, double count) {
    workers.checkpoint();
    const double nats = solve_mean(group.design, step).nats;
    const double bias = group.scale.single * bias_correction(group.design, step, 1, correction);
    shares.add(nats - bias, nats, count);
  });
}

}  // namespace storedinfo
