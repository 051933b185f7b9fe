#include "cross/source_bins.h"

#include <cmath>

#include "cross/age_edges.h"

namespace storedinfo {
namespace {

// A range of delays that the user chose is seen in at least this many bins.
constexpr double kFewestBins = 8;

// Unless the user says otherwise, bins reach to the source's mean interval, or to this many of the
// target's if that is longer. Older ages come late in a session and the time before the first event
// comes early, so apart they would tell of any drift. Together they tell almost nothing of it.
constexpr double kTargetIntervals = 5;

// The youngest ages, and the oldest, share a bin until it holds or expects this many events.
constexpr double kEventsAtEnds = 5;

// No step holds more of the time than one part in this many. A Gaussian response whose spread is a
// fifth of its delay then loses about 1% of its information.
constexpr double kStepsInAll = 32;

// Adds the upper edges of equal pieces of the ages from the last edge to `to`.
void add_pieces(Tick to, double wanted, AgeEdges& edges) {
  const Tick from = edges.back();
  const auto pieces = std::clamp<Tick>(std::llround(std::ceil(wanted)), 1, to - from);
  for (Tick i = 1; i <= pieces; ++i) edges.push_back(from + (to - from) * i / pieces);
}

// Edges that fall by the root of 2 from the longest delay. The lowest leaves no sliver of a bin.
AgeEdges widening_edges(Delays delays) {
  AgeEdges edges{std::max<Tick>(delays.shortest - 1, 0)};
  const auto bottom = static_cast<double>(std::max<Tick>(delays.shortest, 1));
  const auto top = static_cast<double>(delays.longest);
  const auto range = static_cast<double>(delays.longest - edges.front());
  const auto rungs = std::max<Tick>(std::llround(2 * std::log2(top / bottom)), 1);
  for (Tick down = rungs - (delays.shortest > 1 ? 1 : 0); down >= 0; --down) {
    const Tick edge = std::llround(top * std::exp2(-static_cast<double>(down) / 2));
    const auto width = static_cast<double>(edge - edges.back());
    if (width > 0) add_pieces(edge, kFewestBins * width / range, edges);
  }
  return edges;
}

}  // namespace

double AgeTally::gain() const {
  return events > 0 ? events * std::log(events / expected) - events + expected : expected;
}

void add_tallies(const AgeTallies& more, AgeTallies& total) {
  for (std::size_t i = 0; i < more.size(); ++i) total[i] += more[i];
}

double match_total(AgeTallies& tallies) {
  AgeTally whole;
  for (const AgeTally& tally : tallies) whole += tally;
  for (AgeTally& tally : tallies) tally.expected *= whole.events / whole.expected;
  return whole.events;
}

SourceBins::SourceBins(const Train& source, const Windows& windows, Delays delays) {
  const AgeProfile ages(source, windows);
  if (delays.longest < 1) return;
  std::vector<AgeTotal> totals = ages.up_to(widening_edges(delays));
  if (delays.longest == kNever) {
    const double reach = std::max(ages.mean_interval(), kTargetIntervals / ages.mean_rate());
    while (totals.size() > 2 && static_cast<double>(totals.end()[-2].age) >= reach)
      totals.pop_back();
  }
  const AgeTotal first = totals.front();
  const AgeTotal last = totals.back();
  if (last.ticks <= first.ticks) return;
  const auto few = [&](const AgeTotal& from, const AgeTotal& to) {
    const double expected = (to.ticks - from.ticks) * ages.mean_rate();
    return std::max(to.events - from.events, expected) < kEventsAtEnds;
  };
  while (totals.size() > 2 && few(first, totals[2])) totals.erase(totals.begin() + 1);
  while (totals.size() > 2 && few(totals.end()[-2], last)) totals.erase(totals.end() - 2);

  const auto watched = static_cast<double>(count_ticks(windows));
  edges_ = step_edges_ = {first.age};
  for (std::size_t bin = 1; bin < totals.size(); ++bin) {
    edges_.push_back(std::min(totals[bin].age, ages.oldest()));
    const double share = (totals[bin].ticks - totals[bin - 1].ticks) / watched;
    add_pieces(edges_.back(), kStepsInAll * share, step_edges_);
    bin_of_step_.resize(step_edges_.size(), bin);
  }
  step_edges_.back() = last.age;  // A surrogate may reach an older age than the data do.
}

void SourceBins::trace_steps(const Tick* first, const Tick* last, const Window& window, Tick start,
                             Track& track) const {
  track.clear();
  trace(first, last, step_edges_, window, start, track);
  for (Piece& piece : track) piece.state = piece.state < steps() ? piece.state : 0;
}

AgeTallies SourceBins::by_bin(const AgeTallies& by_step) const {
  AgeTallies bins(bin_of_step_.back() + 1);
  for (std::size_t step = 0; step < steps(); ++step) bins[bin_of_step_[step]] += by_step[step];
  return bins;
}

}  // namespace storedinfo
