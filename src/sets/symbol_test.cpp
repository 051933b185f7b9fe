// If all symbols are alike, a trial's correct reports are a random choice of its studied items and
// its wrong ones a random choice of the rest. The test redraws both, and compares how far each
// symbol's count of reports lies from its expectation.
#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include "resample/p_values.h"
#include "sets/assumptions.h"
#include "sets/simulation.h"

namespace storedinfo {
namespace {

// In a larger pool, wrong reports are left out: the draws would need a count for every symbol.
constexpr double kLargestListedPool = 1e6;
constexpr double kMostSymbolsForEachSeen = 200;
// The statistic moves in steps of about 2, so with less variance no test can hold its level.
constexpr double kLeastVariance = 16;

using Symbol = std::uint32_t;

// `chosen` symbols drawn from those listed or, if `from_rest`, from the rest of the pool.
struct Choice {
  std::vector<Symbol> listed;
  Symbol chosen;
  bool from_rest;
};

// The reports of trials that share a size of pool, and so perhaps a pool.
class Reports {
 public:
  Reports(const Trials& trials, Rows rows, const TrialItems& items) {
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
      for (const ItemLists* lists : {&items.studied, &items.reported, &items.foils}) {
        for (const int* item = lists->begin(row); item != lists->end(row); ++item) {
          symbols_.try_emplace(*item, static_cast<Symbol>(symbols_.size()));
        }
      }
    }
    const double pool = trials.pool[rows.begin];
    const auto seen = static_cast<double>(symbols_.size());
    const bool one_pool =
        seen <= pool && pool <= std::min(kLargestListedPool, kMostSymbolsForEachSeen * seen);
    const std::size_t size = one_pool ? static_cast<std::size_t>(pool) : symbols_.size();
    counts_.resize(size);
    expected_.resize(size);
    variances_.resize(size);
    marks_.resize(size);
    for (std::size_t row = rows.begin; row < rows.end; ++row) add_trial(items, row, one_pool);
    for (std::size_t symbol = 0; symbol < size; ++symbol) {
      expected_[symbol] += shared_chance_;
      variances_[symbol] += shared_variance_;
      expected_squares_ += expected_[symbol] * expected_[symbol];
    }
  }

  // The sum of squared gaps between counts and expectations. It clears the counts.
  double take_statistic() {
    double sum = expected_squares_;
    for (const Symbol symbol : counted_) {
      sum += counts_[symbol] * (counts_[symbol] - 2 * expected_[symbol]);
      counts_[symbol] = 0;
    }
    counted_.clear();
    return sum;
  }

  void redraw(Random& random) {
    for (Choice& choice : choices_) {
      if (choice.from_rest) {
        draw_from_rest(choice, random);
        continue;
      }
      const auto size = static_cast<Symbol>(choice.listed.size());
      for (Symbol place = 0; place < choice.chosen; ++place) {
        std::swap(choice.listed[place], choice.listed[place + random.below(size - place)]);
        count(choice.listed[place]);
      }
    }
  }

  // The statistic's mean and, roughly, its variance when symbols are alike.
  std::pair<double, double> null_moments() const {
    double mean = 0;
    double squares = 0;
    for (const double variance : variances_) {
      mean += variance;
      squares += variance * variance;
    }
    return {mean, 2 * (squares - own_squares_)};
  }

 private:
  std::vector<Symbol> symbols_of(const ItemLists& lists, std::size_t row) const {
    std::vector<Symbol> symbols;
    for (const int* item = lists.begin(row); item != lists.end(row); ++item) {
      symbols.push_back(symbols_.at(*item));
    }
    return symbols;
  }

  void mark(const std::vector<Symbol>& symbols) {
    ++mark_;
    for (const Symbol symbol : symbols) marks_[symbol] = mark_;
  }

  void count(Symbol symbol) {
    if (counts_[symbol] == 0) counted_.push_back(symbol);
    counts_[symbol] += 1;
  }

  void add_trial(const TrialItems& items, std::size_t row, bool one_pool) {
    const std::vector<Symbol> studied = symbols_of(items.studied, row);
    std::vector<Symbol> foils = symbols_of(items.foils, row);
    std::vector<Symbol> right;
    std::vector<Symbol> wrong;
    mark(studied);
    for (const Symbol symbol : symbols_of(items.reported, row)) {
      (marks_[symbol] == mark_ ? right : wrong).push_back(symbol);
    }
    // Where most of the pool is ruled out, drawing from the rest by trial and error would be slow.
    if (one_pool && foils.empty() && marks_.size() < 3 * (studied.size() + wrong.size())) {
      for (Symbol symbol = 0; symbol < marks_.size(); ++symbol) {
        if (marks_[symbol] != mark_) foils.push_back(symbol);
      }
    }
    add_choice(studied, right, false);
    if (!foils.empty()) {
      add_choice(foils, wrong, false);
    } else if (one_pool) {
      add_choice(studied, wrong, true);
    }
  }

  void add_choice(const std::vector<Symbol>& listed, const std::vector<Symbol>& chosen,
                  bool from_rest) {
    const std::size_t candidates = from_rest ? marks_.size() - listed.size() : listed.size();
    if (chosen.empty() || chosen.size() >= candidates) return;
    const double chance = static_cast<double>(chosen.size()) / static_cast<double>(candidates);
    const double variance = chance * (1 - chance);
    if (from_rest) {
      shared_chance_ += chance;
      shared_variance_ += variance;
    }
    for (const Symbol symbol : listed) {
      expected_[symbol] += from_rest ? -chance : chance;
      variances_[symbol] += from_rest ? -variance : variance;
    }
    own_squares_ += static_cast<double>(candidates) * variance * variance;
    for (const Symbol symbol : chosen) count(symbol);
    choices_.push_back({listed, static_cast<Symbol>(chosen.size()), from_rest});
  }

  void draw_from_rest(const Choice& choice, Random& random) {
    mark(choice.listed);
    for (Symbol drawn = 0; drawn < choice.chosen;) {
      const Symbol symbol = random.below(static_cast<Symbol>(marks_.size()));
      if (marks_[symbol] == mark_) continue;
      marks_[symbol] = mark_;
      count(symbol);
      ++drawn;
    }
  }

  std::unordered_map<int, Symbol> symbols_;
  std::vector<Choice> choices_;
  std::vector<double> counts_;
  std::vector<Symbol> counted_;
  std::vector<double> expected_;
  std::vector<double> variances_;
  std::vector<std::uint64_t> marks_;
  std::uint64_t mark_ = 0;
  double shared_chance_ = 0;
  double shared_variance_ = 0;
  double expected_squares_ = 0;
  double own_squares_ = 0;
};

}  // namespace

TestResult test_symbols(const Trials& trials, Rows rows, const TrialItems& items,
                        Workers& workers) {
  std::vector<Reports> pools;
  double null_mean = 0;
  double null_variance = 0;
  const auto alike = [&](std::size_t a, std::size_t b) { return trials.pool[a] == trials.pool[b]; };
  for (const Rows& members : runs_of(rows, alike)) {
    if (members.size() < 2) continue;
    workers.checkpoint();
    const auto [mean, variance] = pools.emplace_back(trials, members, items).null_moments();
    null_mean += mean;
    null_variance += variance;
  }
  if (null_variance < kLeastVariance) return {};

  Random random = stream_for(trials, rows);
  double observed = 0;
  for (Reports& reports : pools) observed += reports.take_statistic();
  std::vector<double> simulated;
  const auto simulate = [&](std::size_t simulations) {
    while (simulated.size() < simulations) {
      workers.checkpoint();
      double sum = 0;
      for (Reports& reports : pools) {
        reports.redraw(random);
        sum += reports.take_statistic();
      }
      simulated.push_back(sum);
    }
    return p_value(observed, simulated, Ties::kHalves);
  };
  double p = simulate(kFirstSimulations);
  if (p < kClearlyLargeP) p = simulate(kAllSimulations);
  return {std::max(0.0, observed) / null_mean, p};
}

}  // namespace storedinfo
