#include "binning/codes.h"

#include <utility>

#include "binning/differences.h"
#include "binning/strata.h"
#include "support/tuned.h"

namespace storedinfo {
namespace {

Binned allocate(const Layout& layout, std::size_t bins) {
  Bytes storage = allocate_bytes(layout.size);
  const Codes codes{storage.get(), bins, &layout};
  return {std::move(storage), codes};
}

Binned bin_symbols(const Series& series, const Layout& layout, Workers& workers) {
  std::vector<double> used = symbols_used(series);
  Binned binned = allocate(layout, used.size());
  binned.left_out = encode_symbols(series, used, binned.storage.get(), workers);
  binned.bins_used = used.size();
  used.push_back(used.back());
  binned.edges = std::move(used);
  binned.differing_strata = differing_strata(binned.codes);
  return binned;
}

// `series` is on its clock.
Binned bin_measurements(const Series& series, const Layout& layout, const BinRule& rule,
                        Workers& workers) {
  const double least = std::max(kLeastAlone, static_cast<double>(rule.bins * rule.bins));
  const Strata strata = join_strata(series, layout, rule.fits_data() ? least : 0, workers);
  const std::vector<Stratum> pieces = cut_at(series, strata.ends);
  const std::size_t count = pieces.size();
  Binned binned = allocate(layout, rule.bins);

  struct Outcome {
    std::size_t bins;
    LeftOut left_out;
    ClockBound bound;
    Association association{};
  };
  std::vector<Outcome> outcomes(count);
  const double cost = static_cast<double>(series.size + 1000 * count);
  // Threads share out the strata, unless these are so few that they had better share each one.
  const std::size_t tasks = std::min<std::size_t>(count, 64 + series.size / (256 * kChunk));
  workers.run(tasks, count < 4 ? 0 : cost, [&](std::size_t task, std::size_t /*worker*/) {
    for (std::size_t i = count * task / tasks; i < count * (task + 1) / tasks; ++i) {
      const Series& own = pieces[i].series;
      std::vector<double> edges = fit_edges(own, rule, workers);
      if (count == 1) binned.codes.bins = edges.size() - 1;
      Code* out = &binned.storage[pieces[i].begin];
      outcomes[i] = {
          edges.size() - 1, encode(own, edges, rule.kind, binned.codes.gap(), out, workers), {}};
      if (own.clock.ticks()) {
        outcomes[i].bound = clock_bound(own, thresholds_of(edges, rule.kind, own.clock));
        if (outcomes[i].bound.bits > kLeastBound) {
          outcomes[i].association = neighbours_association(out, own.size, binned.codes.gap());
        }
      }
      if (i == 0) binned.edges = std::move(edges);
    }
  });

  double bound_sum = 0;
  double surviving = 0;
  Association association;
  for (std::size_t i = 0; i < count; ++i) {
    const Outcome& outcome = outcomes[i];
    binned.bins_used = std::max(binned.bins_used, outcome.bins);
    binned.left_out += outcome.left_out;
    association += outcome.association;
    const auto usable = static_cast<double>(pieces[i].series.size - outcome.left_out.total());
    bound_sum += usable * outcome.bound.bits;
    surviving += usable * outcome.bound.bits * outcome.bound.persistence;
  }
  if (bound_sum > 0 && !association.clearly_positive()) {
    binned.clock_bound = {bound_sum / static_cast<double>(series.size - binned.left_out.total()),
                          surviving / bound_sum};
  }
  binned.differing_strata = strata.left_short;
  if (strata.left_short == nullptr && !strata.alike) {
    binned.differing_strata = differing_strata(binned.codes);
  }
  return binned;
}

}  // namespace

Binned bin_series(const Series& series, const Layout& layout, const BinRule& rule,
                  Workers& workers) {
  if (series.symbols > 0) return bin_symbols(series, layout, workers);
  const Series clocked = series.on_own_clock();
  std::vector<double> few;
  if (rule.keeps_few_values()) few = few_values(clocked, workers);
  if (few.empty()) {
    Binned binned = bin_measurements(clocked, layout, rule, workers);
    if (rule.by_default) binned.origin = Binned::Origin::kDefaultBins;
    return binned;
  }
  few.push_back(few.back());
  Binned binned =
      bin_measurements(clocked, layout, {BinRule::Kind::kAt, few.size() - 1, few}, workers);
  binned.origin = Binned::Origin::kFewValues;
  // Just 0 and 1, or 1 and 2, are the codes of a choice, and no times.
  const bool choice = few.size() == 3 && few[1] == few[0] + 1 && (few[0] == 0 || few[0] == 1);
  if (choice) binned.clock_bound = {};
  return binned;
}

std::size_t own_states(const Series& series, Workers& workers) {
  return series.symbols > 0 ? symbols_used(series).size()
                            : few_values(series.on_own_clock(), workers).size();
}

Binned& add_halved(Binned& binned) {
  const Codes& codes = binned.codes;
  binned.halved = std::make_unique<Binned>(allocate(*codes.layout, (codes.bins + 1) / 2));
  Binned& halved = *binned.halved;
  halved.bins_used = (binned.bins_used + 1) / 2;
  halved.left_out = binned.left_out;
  tuned([in = codes.values, size = codes.size(), gap = codes.gap(), out = halved.storage.get(),
         none = halved.codes.gap()] {
    for (std::size_t i = 0; i < size; ++i) out[i] = in[i] == gap ? none : in[i] / 2;
  });
  return halved;
}

}  // namespace storedinfo
