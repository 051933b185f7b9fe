#include "cross/age_edges.h"

#include <cmath>
#include <queue>

#include "support/random.h"

namespace storedinfo {
namespace {

// Edges need not be exact quantiles, so a sample of about this many events sets them.
constexpr std::size_t kSampled = 16384;

// A split must add this much log likelihood. The bar is low, as a needless edge costs little.
constexpr double kLeastGain = 1.5;

// The train's age at one in every `stride` of the target's events, in ascending order.
std::vector<Tick> ages_at_events(const Train& train, const Windows& windows, std::size_t stride) {
  std::vector<Tick> ages;
  std::size_t next = 0;
  for (const Window& window : windows) {
    const Tick* first = train.begin(window.session);
    const Tick* last = train.end(window.session);
    const Tick* after = std::upper_bound(first, last, window.begin);
    // The steps vary, so that the sample cannot fall in step with a cycle.
    for (; next < window.size; next += 1 + mix_bits(ages.size() + next) % (2 * stride - 1)) {
      const Tick now = window.events[next];
      while (after != last && *after < now) ++after;
      if (after != first) ages.push_back(now - *(after - 1));
    }
    next -= window.size;
  }
  std::sort(ages.begin(), ages.end());
  return ages;
}

// The total of min(value, limit) over some values, for limits that never fall.
class CappedSum {
 public:
  explicit CappedSum(std::vector<Tick> values) : values_(std::move(values)) {
    std::sort(values_.begin(), values_.end());
  }

  double at(Tick limit) {
    for (; passed_ < values_.size() && values_[passed_] <= limit; ++passed_) {
      sum_ += static_cast<double>(values_[passed_]);
    }
    return sum_ + static_cast<double>(limit) * static_cast<double>(values_.size() - passed_);
  }

 private:
  std::vector<Tick> values_;
  std::size_t passed_ = 0;
  double sum_ = 0;
};

// A possible edge, with the target's events and the time spent at that age or less.
struct Cut {
  Tick age;
  double events;
  double ticks;
};

// The first cut is at age 0, and the last is beyond all ages.
std::vector<Cut> possible_cuts(const Train& train, const Windows& windows) {
  std::vector<Tick> entered;  // The ages at which stretches of watching began and ended.
  std::vector<Tick> left;
  double ticks = 0;
  for (const Window& window : windows) {
    const Tick* first = train.begin(window.session);
    const Tick* last = train.end(window.session);
    const Tick* event = std::upper_bound(first, last, window.begin);
    if (event != first) entered.push_back(window.begin - *--event);
    for (; event != last && *event < window.end; ++event) {
      left.push_back((event + 1 == last ? window.end : std::min(event[1], window.end)) - *event);
    }
    ticks += static_cast<double>(window.length());
  }
  CappedSum before(std::move(entered));
  CappedSum until(std::move(left));
  std::vector<Cut> cuts{{0, 0, 0}};
  const auto add = [&](Tick age, std::size_t events) {
    if (age <= cuts.back().age) return;
    cuts.push_back({age, static_cast<double>(events), until.at(age) - before.at(age)});
  };
  const std::vector<Tick> ages = ages_at_events(train, windows, 1);
  for (std::size_t i = 0; i < ages.size(); ++i) {
    add(ages[i] - 1, i);
    if (i + 1 == ages.size() || ages[i + 1] > ages[i]) add(ages[i], i + 1);
  }
  cuts.push_back({0, static_cast<double>(count_events(windows)), ticks});
  return cuts;
}

// The best way to split the ages between two cuts.
struct Split {
  double gain = 0;  // In log likelihood.
  std::size_t from;
  std::size_t at = 0;
  std::size_t to;

  Split(const std::vector<Cut>& cuts, std::size_t first, std::size_t last);
  bool operator<(const Split& other) const {
    return gain != other.gain ? gain < other.gain : from < other.from;
  }
};

Split::Split(const std::vector<Cut>& cuts, std::size_t first, std::size_t last)
    : from(first), to(last) {
  const double events = cuts[to].events - cuts[from].events;
  const double rate = events / (cuts[to].ticks - cuts[from].ticks);
  // One imagined event at the common rate keeps a chance cluster from winning a bin.
  const auto fit = [&](const Cut& low, const Cut& high) {
    const double found = high.events - low.events;
    const double expected = rate * (high.ticks - low.ticks);
    const double ratio = (found + 1) / (expected + 1);
    return found * std::log(ratio) - expected * (ratio - 1);
  };
  // A coarse search, then finer ones around its best cut.
  std::size_t low = from;
  std::size_t high = to;
  for (std::size_t step = (to - from) / 64 + 1; events > 0; step = step / 8 + 1) {
    for (std::size_t i = low + step; i < high; i += step) {
      const double here = fit(cuts[from], cuts[i]) + fit(cuts[i], cuts[to]);
      if (here > gain) {
        gain = here;
        at = i;
      }
    }
    if (step == 1 || gain == 0) break;
    low = at - std::min(step, at - from);
    high = std::min(at + step, to);
  }
}

}  // namespace

std::vector<Tick> edges_by_share(const Train& train, const Windows& windows,
                                 const std::vector<double>& shares) {
  const std::vector<Tick> ages =
      ages_at_events(train, windows, count_events(windows) / kSampled + 1);
  std::vector<Tick> edges;
  for (const double share : shares) {
    const auto below = static_cast<std::size_t>(share * static_cast<double>(ages.size()));
    if (below > 0) edges.push_back(ages[below - 1]);
  }
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  return edges;
}

std::vector<Tick> edges_by_rate(const Train& train, const Windows& windows, std::size_t bins) {
  const std::vector<Cut> cuts = possible_cuts(train, windows);
  std::vector<Tick> edges;
  std::priority_queue<Split> splits;
  splits.emplace(cuts, 0, cuts.size() - 1);
  while (edges.size() + 1 < bins && splits.top().gain > kLeastGain) {
    const Split best = splits.top();
    splits.pop();
    edges.push_back(cuts[best.at].age);
    splits.emplace(cuts, best.from, best.at);
    splits.emplace(cuts, best.at, best.to);
  }
  std::sort(edges.begin(), edges.end());
  return edges;
}

}  // namespace storedinfo
