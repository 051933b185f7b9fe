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

// What binning some strata found.
struct Outcome {
  std::size_t bins = 0;
  LeftOut left_out{};
  double bound = 0;      // Each stratum's clock bound times its values.
  double surviving = 0;  // The same times its persistence.
  Association association{};

  void operator+=(const Outcome& other) {
    bins = std::max(bins, other.bins);
    left_out += other.left_out;
    bound += other.bound;
    surviving += other.surviving;
    association += other.association;
  }
};

Outcome encode_stratum(const Series& series, const Fit& fit, BinRule::Kind kind, Code gap,
                       Code* out, Workers& workers) {
  Outcome outcome{fit.edges.size() - 1, encode(series, fit, kind, gap, out, workers)};
  if (!series.clock.ticks()) return outcome;
  const ClockBound bound = clock_bound(series, thresholds_of(fit.edges, kind, series.clock));
  outcome.bound = static_cast<double>(series.size - outcome.left_out.total()) * bound.bits;
  outcome.surviving = outcome.bound * bound.persistence;
  if (bound.bits > kLeastBound) outcome.association = neighbours_association(out, series.size, gap);
  return outcome;
}

// `series` is on its clock.
Binned bin_measurements(const Series& series, const Layout& layout, const BinRule& rule,
                        Workers& workers) {
  const double least = std::max(kLeastAlone, static_cast<double>(rule.bins * rule.bins));
  const Strata strata = join_strata(series, layout, rule.fits_data() ? least : 0, workers);
  const Pieces pieces(series, strata.ends);
  const std::size_t count = pieces.count();
  Binned binned = allocate(layout, rule.bins);

  const double cost = static_cast<double>(2 * series.size + 200 * count);
  // Threads share out the strata, unless these are so few that they had better share each one.
  const std::size_t tasks = std::min<std::size_t>(count, 64 + series.size / (256 * kChunk));
  std::vector<Outcome> outcomes(tasks);
  workers.run(tasks, count < 4 ? 0 : cost, [&](std::size_t task, std::size_t /*worker*/) {
    Outcome own;
    for (std::size_t i = count * task / tasks; i < count * (task + 1) / tasks; ++i) {
      const Series piece = pieces[i];
      Code* out = &binned.storage[begin_of(strata.ends, i)];
      Fit fit = fit_edges(piece, rule, out, workers);
      if (count == 1) binned.codes.bins = fit.edges.size() - 1;
      own += encode_stratum(piece, fit, rule.kind, binned.codes.gap(), out, workers);
      if (i == 0) binned.edges = std::move(fit.edges);
    }
    outcomes[task] = own;
  });

  Outcome all;
  for (const Outcome& outcome : outcomes) all += outcome;
  binned.bins_used = all.bins;
  binned.left_out = all.left_out;
  if (all.bound > 0 && !all.association.clearly_positive()) {
    binned.clock_bound = {all.bound / static_cast<double>(series.size - all.left_out.total()),
                          all.surviving / all.bound};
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
