#include "estimate/column.h"

#include <utility>

#include "estimate/regression.h"

namespace storedinfo {

Column::Column(const Series& recorded, const Layout& layout, const BinRule& rule, Workers& workers)
    : rule_(&rule),
      ticks_(recorded, layout.session_ends, workers),
      binned_(bin_series(ticks_.series(), layout, rule, workers)) {}

void Column::rank(Workers& workers) {
  if (!scores_) scores_ = normal_scores(series(), workers);
}

ClockBound Column::clock() const {
  if (series().symbols > 0) return {};
  return clock_bound(ticks_, codes().layout->stratum_ends,
                     thresholds_of(binned_.edges, rule_->kind, series().clock));
}

std::size_t Known::reach() const {
  std::size_t furthest = reach_of(symbols);
  for (const Measurement& one : measurements) furthest = std::max<std::size_t>(furthest, one.back);
  return furthest;
}

Conditions::Conditions(const std::vector<Series>& given, const Layout& layout, Workers& workers) {
  for (const Series& series : given) {
    if (series.symbols > 0) {
      symbols_.push_back(bin_series(series, layout, {}, workers));
      known_.symbols.push_back({symbols_.back().codes, 0});
    } else {
      scores_.push_back(
          normal_scores(Ticks(series, layout.session_ends, workers).series(), workers));
      known_.measurements.push_back({scores_.back().get(), 0});
    }
  }
}

Scores forecast_of(const Column& target, const Known& known, const Strata& levels,
                   Workers& workers) {
  if (known.measurements.empty() || levels.too_many()) return nullptr;
  Measurements responses;
  if (known.measurements.size() > 1) responses.push_back({target.scores(), 0});
  return Regression(levels, known.measurements, responses, workers).forecast(workers);
}

Strata strata_given(const Terms& source, const Column& target, const Known& known,
                    const Positions& ends, std::size_t set_size, Workers& workers) {
  Terms needed = source;
  needed.push_back({target.codes(), 0});
  const std::size_t span = std::max(reach_of(source), known.reach());
  Strata strata(*target.codes().layout, ends, span, known.symbols, needed, workers);
  const Scores forecast = forecast_of(target, known, strata, workers);
  if (forecast) strata.match(forecast.get(), workers, set_size);
  return strata;
}

Question ask(Terms source, const Column& target, const Known& known, Workers& workers,
             std::size_t set_size) {
  const Positions& ends = target.codes().layout->stratum_ends;
  auto strata =
      std::make_shared<Strata>(strata_given(source, target, known, ends, set_size, workers));
  return {std::move(source), target.codes(), std::move(strata), !known.measurements.empty()};
}

}  // namespace storedinfo
