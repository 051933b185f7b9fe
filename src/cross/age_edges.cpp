#include "cross/age_edges.h"

#include <cmath>
#include <queue>

namespace storedinfo {
namespace {

// A split must add this much log likelihood. The bar is low, as a needless edge costs little.
constexpr double kLeastGain = 1.5;

// The search for a split tries this many cuts, and then this many to each side of the best.
constexpr std::size_t kCoarseCuts = 64;
constexpr std::size_t kRefinement = 8;

// The total of min(value, limit) over some ascending values, for limits that never fall.
class CappedSum {
 public:
  explicit CappedSum(const std::vector<Tick>& values) : values_(values) {}

  double at(Tick limit) {
    for (; passed_ < values_.size() && values_[passed_] <= limit; ++passed_) {
      sum_ += static_cast<double>(values_[passed_]);
    }
    return sum_ + static_cast<double>(limit) * static_cast<double>(values_.size() - passed_);
  }

 private:
  const std::vector<Tick>& values_;
  std::size_t passed_ = 0;
  double sum_ = 0;
};

// The best way to split the ages between two cuts.
struct Split {
  double gain = 0;  // In log likelihood.
  std::size_t from;
  std::size_t at = 0;
  std::size_t to;

  Split(const std::vector<AgeTotal>& cuts, std::size_t first, std::size_t last);
  bool operator<(const Split& other) const {
    return gain != other.gain ? gain < other.gain : from < other.from;
  }
};

Split::Split(const std::vector<AgeTotal>& cuts, std::size_t first, std::size_t last)
    : from(first), to(last) {
  const double events = cuts[to].events - cuts[from].events;
  const double rate = events / (cuts[to].ticks - cuts[from].ticks);
  // One imagined event at the common rate keeps a chance cluster from winning a bin.
  const auto fit = [&](const AgeTotal& low, const AgeTotal& high) {
    const double found = high.events - low.events;
    const double expected = rate * (high.ticks - low.ticks);
    const double ratio = (found + 1) / (expected + 1);
    return found * std::log(ratio) - expected * (ratio - 1);
  };
  // A coarse search, then finer ones around its best cut.
  std::size_t low = from;
  std::size_t high = to;
  for (std::size_t step = (to - from) / kCoarseCuts + 1; events > 0;
       step = step / kRefinement + 1) {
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

AgeProfile::AgeProfile(const Train& train, const Windows& windows)
    : whole_{0, static_cast<double>(count_events(windows)),
             static_cast<double>(count_ticks(windows))} {
  for (const Window& window : windows) {
    const Tick* first = train.begin(window.session);
    const Tick* last = train.end(window.session);
    const Tick* after = std::upper_bound(first, last, window.begin);
    if (after != first) entered_.push_back(window.begin - after[-1]);
    for (const Tick* event = after == first ? first : after - 1;
         event != last && *event < window.end; ++event) {
      left_.push_back((event + 1 == last ? window.end : std::min(event[1], window.end)) - *event);
    }
    for (Count i = 0; i < window.size; ++i) {
      while (after != last && *after < window.events[i]) ++after;
      if (after != first) at_events_.push_back(window.events[i] - after[-1]);
    }
  }
  for (std::vector<Tick>* ages : {&at_events_, &entered_, &left_}) {
    std::sort(ages->begin(), ages->end());
  }
}

std::vector<AgeTotal> AgeProfile::up_to(const AgeEdges& ages) const {
  CappedSum before(entered_);
  CappedSum until(left_);
  std::size_t events = 0;
  std::vector<AgeTotal> totals;
  totals.reserve(ages.size() + 1);
  for (const Tick age : ages) {
    while (events < at_events_.size() && at_events_[events] <= age) ++events;
    totals.push_back({age, static_cast<double>(events), until.at(age) - before.at(age)});
  }
  return totals;
}

AgeEdges AgeProfile::edges_by_share(std::size_t bins) const {
  AgeEdges edges;
  for (std::size_t i = 1; i < bins; ++i) {
    const std::size_t below = at_events_.size() * i / bins;
    if (below > 0) edges.push_back(at_events_[below - 1]);
  }
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  return edges;
}

AgeEdges AgeProfile::edges_by_rate(std::size_t bins) const {
  // The best edge lies at an event or just before one.
  AgeEdges possible{0};
  for (const Tick age : at_events_) {
    if (age - 1 > possible.back()) possible.push_back(age - 1);
    if (age > possible.back()) possible.push_back(age);
  }
  std::vector<AgeTotal> cuts = up_to(possible);
  cuts.push_back(whole_);

  AgeEdges edges;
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
