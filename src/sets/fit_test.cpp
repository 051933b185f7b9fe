// Given a class's total score, the minimum-information distribution no longer depends on alpha.
// The test draws scores with the same totals by sharing out the sum of random pairs of trials
// afresh, which is a Gibbs sampler.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include "resample/p_values.h"
#include "sets/assumptions.h"
#include "sets/distribution.h"
#include "sets/simulation.h"
#include "support/numbers.h"

namespace storedinfo {
namespace {

// Each sweep halves what is left of any excess spread.
constexpr int kFirstSweeps = 30;
constexpr int kSweepsBetweenDraws = 2;
// With fewer possible outcomes, no test can hold its level.
constexpr std::ptrdiff_t kLeastOutcomes = 5;
// Outcomes that are closer than this differ only by rounding.
constexpr double kSameSurprise = 1e-6;
// Ctrl-C is looked for after so many trials, or after each pair if their scores spread this widely.
constexpr std::size_t kTrialsACheckpoint = 65536;
constexpr double kSlowVariance = 1e4;

struct Misfit {
  double spread = 0;    // The squared deviations, in units of the model's variance.
  double surprise = 0;  // Minus the log probability of the histogram, less a constant.
};

class ClassScores {
 public:
  ClassScores(const Trials& trials, Rows rows, const Design& design, const CurvePoint& fit)
      : design_(design), mean_(fit.mean), variance_(Distribution(design, fit.alpha).variance()) {
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
      steps_.push_back(static_cast<std::int64_t>(trials.correct[row] - design.lowest()));
    }
  }

  void sweep(Random& random, Workers& workers) {
    random.shuffle(steps_.data(), static_cast<std::uint32_t>(steps_.size()));
    const bool slow = variance_ > kSlowVariance;
    for (std::size_t index = 1; index < steps_.size(); index += 2) {
      if (slow || index % kTrialsACheckpoint == kTrialsACheckpoint - 1) workers.checkpoint();
      const std::int64_t sum = steps_[index - 1] + steps_[index];
      auto [entry, added] = totals_.try_emplace(sum);
      if (added) entry->second = split(sum, kInfinity).second;
      steps_[index] = split(sum, random.uniform() * entry->second).first;
      steps_[index - 1] = sum - steps_[index];
    }
  }

  void add_misfit(Misfit& misfit) {
    ++round_;
    for (const std::int64_t step : steps_) {
      const double deviation = static_cast<double>(step) - mean_;
      auto [entry, added] = cells_.try_emplace(step);
      Cell& cell = entry->second;
      if (added) cell.log_chance = design_.log_chance(static_cast<double>(step));
      cell.count = cell.round == round_ ? cell.count + 1 : 1;
      cell.round = round_;
      misfit.spread += deviation * deviation / variance_;
      misfit.surprise += std::log(cell.count) - cell.log_chance;
    }
  }

 private:
  struct Cell {
    double log_chance = 0;
    double count = 0;
    std::size_t round = 0;
  };

  // Two trials can share `sum` in several ways. This adds up their weights, from the most even
  // outward, until they pass `target`. It gives the last one's larger score, and the weight so far.
  std::pair<std::int64_t, double> split(std::int64_t sum, double target) const {
    std::int64_t larger = (sum + 1) / 2;
    double weight = 2;
    double total = sum % 2 == 0 ? 1 : 2;
    while (total <= target && weight > kNegligible) {
      const auto high = static_cast<double>(larger);
      const auto low = static_cast<double>(sum - larger);
      if (low == 0 || high == design_.steps()) break;
      weight *= design_.wins(high) * design_.losses(low) /
                (design_.losses(high + 1) * design_.wins(low - 1));
      total += weight;
      ++larger;
    }
    return {larger, total};
  }

  Design design_;
  double mean_;
  double variance_;
  std::vector<std::int64_t> steps_;
  std::unordered_map<std::int64_t, double> totals_;
  std::unordered_map<std::int64_t, Cell> cells_;
  std::size_t round_ = 0;
};

// Three tests form one family: too much spread, too little, and an unlikely histogram.
double family_p_value(const Misfit& observed, const std::vector<Misfit>& draws) {
  Family family(draws.size());
  std::vector<double> simulated(draws.size());
  const auto add = [&](auto statistic) {
    std::transform(draws.begin(), draws.end(), simulated.begin(), statistic);
    return family.add(statistic(observed), simulated);
  };
  // The cube root makes a sum of squares nearly symmetric.
  const double worst =
      std::max({add([](const Misfit& misfit) { return std::cbrt(misfit.spread); }),
                add([](const Misfit& misfit) { return -std::cbrt(misfit.spread); }),
                add([](const Misfit& misfit) { return misfit.surprise; })});
  return family.adjusted(worst, Ties::kHalves);
}

std::ptrdiff_t count_outcomes(const std::vector<Misfit>& draws) {
  std::vector<double> values(draws.size());
  std::transform(draws.begin(), draws.end(), values.begin(),
                 [](const Misfit& misfit) { return misfit.surprise; });
  std::sort(values.begin(), values.end());
  const auto same = [](double a, double b) { return std::abs(a - b) < kSameSurprise; };
  return std::unique(values.begin(), values.end(), same) - values.begin();
}

}  // namespace

TestResult test_fit(const Trials& trials, Rows rows, Workers& workers) {
  std::vector<ClassScores> classes;
  for (const Rows& members : classes_of(trials, rows)) {
    workers.checkpoint();
    const Design design = trials.design(members.begin);
    const double mean = mean_step(trials.correct, members, design);
    // A class is of no use if its total score allows only one histogram.
    const bool free = members.size() > 1 && design.steps() > 1 &&
                      std::round(std::min(mean, design.steps() - mean) * members.size()) > 1;
    if (free) classes.emplace_back(trials, members, design, solve_mean(design, mean));
  }
  if (classes.empty()) return {};

  Random random = stream_for(trials, rows);
  const auto draw = [&](int sweeps) {
    Misfit misfit;
    workers.checkpoint();
    for (ClassScores& scores : classes) {
      for (int sweep = 0; sweep < sweeps; ++sweep) scores.sweep(random, workers);
      scores.add_misfit(misfit);
    }
    return misfit;
  };
  const Misfit observed = draw(0);
  std::vector<Misfit> draws{draw(kFirstSweeps)};
  const auto simulate = [&](std::size_t simulations) {
    while (draws.size() < simulations) draws.push_back(draw(kSweepsBetweenDraws));
    return family_p_value(observed, draws);
  };
  double p = simulate(kFirstSimulations);
  if (count_outcomes(draws) < kLeastOutcomes) return {};
  if (p < kClearlyLargeP) p = simulate(kAllSimulations);
  double total_spread = 0;
  for (const Misfit& misfit : draws) total_spread += misfit.spread;
  return {observed.spread * static_cast<double>(draws.size()) / total_spread, p};
}

}  // namespace storedinfo
