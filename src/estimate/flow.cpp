#include "estimate/flow.h"

#include "estimate/regression.h"

namespace storedinfo {

Flow::Flow(const FlowTerms& terms, Workers& workers)
    : terms_(terms),
      known_(terms.given),
      question_{past_of(terms.source->codes(), terms.first_back, terms.last_back),
                terms.target->codes(), nullptr} {
  const Column& source = *terms.source;
  const Column& target = *terms.target;
  const Layout& layout = *target.codes().layout;
  for (Count back = terms.history; back > 0; --back) {
    if (target.measured()) {
      known_.measurements.push_back({target.scores(), back});
    } else {
      known_.symbols.push_back({target.codes(), back});
    }
  }
  Terms tables = known_.symbols;
  if (target.measured()) tables.push_back({target.codes(), 1});
  Terms needed = question_.source;
  needed.push_back({target.codes(), 0});
  const std::size_t span = std::max<std::size_t>(terms.last_back, known_.reach());
  const Strata levels(layout, layout.stratum_ends, span, known_.symbols, needed, workers);

  // A source with a class for each value loses nothing to its bins, and would gain only noise.
  const bool regressed = source.measured() && !source.binned().own_states;
  Measurements responses;
  for (const Term& term : question_.source) {
    if (regressed) responses.push_back({source.scores(), term.back});
  }
  if (known_.measurements.size() > 1) responses.push_back({target.scores(), 0});
  if ((regressed || !known_.measurements.empty()) && !levels.too_many()) {
    const Regression fit(levels, known_.measurements, responses, workers);
    const BinRule rule{BinRule::Kind::kClasses, source.rule().bins, {}, source.rule().by_default};
    for (std::size_t i = 0; regressed && i < question_.source.size(); ++i) {
      const Scores left = fit.residuals(i, workers);
      remainders_.push_back(bin_series(Series::of(left.get(), layout.size), layout, rule, workers));
      needed[i] = question_.source[i] = {remainders_.back().codes, 0};
    }
    if (!known_.measurements.empty()) forecast_ = fit.forecast(workers);
  }
  auto strata =
      std::make_shared<Strata>(layout, layout.stratum_ends, span, tables, needed, workers);
  if (forecast_) strata->match(forecast_.get(), workers);
  question_.strata = std::move(strata);
}

}  // namespace storedinfo
