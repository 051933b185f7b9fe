#include "sets/order_chances.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "support/numbers.h"

namespace storedinfo {
namespace {

std::size_t pairs_among(std::size_t items) { return items < 2 ? 0 : items * (items - 1) / 2; }

double mirrored(const std::vector<double>& lower_half, std::size_t pairs, std::size_t kept) {
  return kept > pairs ? -kInfinity : lower_half[std::min(kept, pairs - kept)];
}

// The last item keeps from 0 to items - 1 pairs with equal chance, so each chance is a moving
// average of those for one item fewer. It is done in logs because 1 / items! underflows.
std::vector<double> add_item(const std::vector<double>& fewer, std::size_t items) {
  const std::size_t old_pairs = pairs_among(items - 1);
  const double log_items = std::log(static_cast<double>(items));
  std::vector<double> logs(pairs_among(items) / 2 + 1);
  double sum = 0;  // Of the window, in units of the chance that entered it last.
  double unit = fewer[0];
  for (std::size_t kept = 0; kept < logs.size(); ++kept) {
    const double entering = mirrored(fewer, old_pairs, kept);
    sum = sum * std::exp(unit - entering) + 1;
    unit = entering;
    if (kept >= items) sum -= std::exp(mirrored(fewer, old_pairs, kept - items) - unit);
    logs[kept] = unit + std::log(sum) - log_items;
  }
  return logs;
}

}  // namespace

OrderChances::OrderChances(std::size_t items, std::vector<double> lower_half_logs)
    : items_(static_cast<double>(items)),
      pairs_(pairs_among(items)),
      logs_(std::move(lower_half_logs)),
      ratios_((pairs_ + 1) / 2) {
  for (std::size_t kept = 0; kept < ratios_.size(); ++kept) {
    ratios_[kept] = std::exp(mirrored(logs_, pairs_, kept + 1) - logs_[kept]);
  }
}

double OrderChances::log_chance(double kept) const {
  return mirrored(logs_, pairs_, static_cast<std::size_t>(kept));
}

// The guess is exact in the limit at either end, and has the right slope at chance.
double OrderChances::guess_alpha(double kept) const {
  const double from_end = std::min(kept, pairs() - kept);
  const double strength = 1 - 2 * from_end / pairs();
  const double slope_at_chance = 4.5 * items_ / (2 * items_ + 5);
  const double scale = strength * (strength + slope_at_chance * (1 - strength));
  return std::copysign(std::log1p(scale * (items_ - 1) / from_end), 2 * kept - pairs());
}

double kept_pairs(const int* first, const int* last) {
  std::ptrdiff_t kept = 0;
  for (const int* later = first; later != last; ++later) {
    kept += std::count_if(first, later, [later](int place) { return place < *later; });
  }
  return static_cast<double>(kept);
}

std::map<std::size_t, OrderChances> order_chances(const double* sizes, std::size_t count,
                                                  Workers& workers) {
  const std::set<double> wanted(sizes, sizes + count);
  std::map<std::size_t, OrderChances> chances;
  std::vector<double> logs{0};
  for (std::size_t items = 0; chances.size() < wanted.size(); ++items) {
    workers.checkpoint();
    if (items > 1) logs = add_item(logs, items);
    if (wanted.count(static_cast<double>(items)) > 0) chances.try_emplace(items, items, logs);
  }
  return chances;
}

}  // namespace storedinfo
