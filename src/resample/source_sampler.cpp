#include "resample/source_sampler.h"

#include <cmath>
#include <numeric>

#include "support/error.h"

namespace storedinfo {
namespace {

// The events over which a level is taken to hold still.
constexpr double kSteadyEvents = 100;

void rotate(const Positions& ends, Random& random, Count* donors) {
  Count begin = 0;
  for (const Count end : ends) {
    if (end == begin) continue;
    const Count shift = random.below(end - begin);
    std::iota(donors + begin, donors + end - shift, begin + shift);
    std::iota(donors + end - shift, donors + end, begin);
    begin = end;
  }
}

// `spare` has room for the events.
void permute(const Sets& sets, Random& random, Count* spare, Count* donors) {
  std::copy(sets.members.begin(), sets.members.end(), spare);
  Count begin = 0;
  for (const Count end : sets.ends) {
    random.shuffle(spare + begin, end - begin);
    begin = end;
  }
  for (std::size_t i = 0; i < sets.members.size(); ++i) donors[sets.members[i]] = spare[i];
}

}  // namespace

FlowEvents::FlowEvents(const Strata& strata, const Terms& symbols, const float* forecast,
                       Workers& workers)
    : layout(strata.layout()), span(strata.span()) {
  std::vector<float> matched(layout.size, static_cast<float>(kNaN));
  strata.each_chunk(0, layout.size, [&](const Count* chunk, std::size_t size, std::size_t at) {
    for (std::size_t row = at; row < at + size; ++row) {
      if (chunk[row - at] == kNone) continue;
      rows.push_back(static_cast<Count>(row));
      matched[row] = forecast != nullptr ? forecast[row] : 0;
    }
  });
  for (const Count end : layout.stretch_ends) {
    const auto before = std::lower_bound(rows.begin(), rows.end(), end) - rows.begin();
    stretch_ends.push_back(static_cast<Count>(before));
  }
  const auto windows = [](std::size_t events) {
    return std::max(std::lround(static_cast<double>(events) / kSteadyEvents), 1L);
  };
  Strata alike(layout, cuts(windows), span, symbols, {}, workers);
  if (alike.too_many()) throw storedinfo_error("The known past has too many states to test.");
  alike.match(matched.data(), workers);
  sets = alike.count();
  const Positions by_row = alike.by_row();
  for (const Count row : rows) set_of.push_back(by_row[row]);
}

Positions FlowEvents::cuts(const std::function<std::size_t(std::size_t)>& parts) const {
  Positions ends;
  for (std::size_t i = 0; i < stretch_ends.size(); ++i) {
    const std::size_t first = begin_of(stretch_ends, i);
    const std::size_t events = stretch_ends[i] - first;
    const std::size_t count = std::min(parts(events), events);
    for (std::size_t part = 1; part < count; ++part) {
      ends.push_back(rows[first + (events * part + count - 1) / count]);
    }
    ends.push_back(layout.stretch_ends[i]);
  }
  return ends;
}

Positions FlowEvents::states_of(const States& states) const {
  Positions by_row(layout.size);
  states.read(span, layout.size - span, &by_row[span]);
  Positions found(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) found[i] = by_row[rows[i]];
  return found;
}

FlowDraws draw_sources(const FlowEvents& events, const std::vector<FlowStatistic::Sides>& sides,
                       const Measure& measure, double nanoseconds, const SurrogatePlan& plan,
                       Workers& workers) {
  const std::size_t size = events.size();
  Positions in_place(size);
  std::iota(in_place.begin(), in_place.end(), 0);
  std::vector<double> observed(sides.size());
  measure(in_place.data(), observed.data());
  FlowDraws draws;
  for (std::size_t k = 0; k < sides.size(); ++k) {
    draws.shifted.emplace_back(plan.surrogates, sides[k]).observed = observed[k];
  }
  draws.permuted = draws.shifted;

  const Sets sets(events.set_of, events.sets);
  const double cost = (2 + 2 * nanoseconds) * static_cast<double>(size * plan.surrogates);
  std::vector<Positions> spaces(workers.width(plan.surrogates, cost));
  workers.run(plan.surrogates, cost, [&](std::size_t i, std::size_t worker) {
    spaces[worker].resize(2 * size);
    Count* donors = spaces[worker].data();
    std::vector<double> found(sides.size());
    const auto record = [&](std::vector<FlowStatistic>& statistics) {
      measure(donors, found.data());
      for (std::size_t k = 0; k < found.size(); ++k) statistics[k].simulated[i] = found[k];
    };
    Random random(plan.seed, i);
    rotate(events.stretch_ends, random, donors);
    record(draws.shifted);
    permute(sets, random, donors + size, donors);
    record(draws.permuted);
  });
  return draws;
}

}  // namespace storedinfo
