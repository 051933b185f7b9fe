#include "binning/codes.h"

#include <utility>

namespace storedinfo {

Binned bin_series(const Series& series, const Layout& layout, const BinRule& rule,
                  Workers& workers) {
  Binned binned{allocate<Code>(series.size), {nullptr, 0, &layout}};
  Code* out = binned.storage.get();
  std::vector<double> states;
  if (series.symbols > 0) {
    states = symbols_used(series);
  } else if (rule.has_equal_counts()) {
    states = few_values(series, rule.bins, workers);
  }
  binned.own_states = !states.empty();
  Fit fit = binned.own_states ? Fit{states} : fit_edges(series, rule, out, workers);
  if (binned.own_states) fit.edges.push_back(states.back());
  Codes& codes = binned.codes;
  codes.values = out;
  codes.bins = fit.edges.size() - 1;
  binned.left_out = series.symbols > 0 ? encode_symbols(series, states, out, workers)
                                       : encode(series, fit, rule.kind, codes.gap(), out, workers);
  codes.has_gaps = binned.left_out.total() > 0;
  codes.ordered = series.symbols == 0 || series.ordered;
  codes.by_default = series.symbols == 0 && rule.by_default;
  binned.edges = std::move(fit.edges);
  return binned;
}

}  // namespace storedinfo
