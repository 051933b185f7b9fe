#include "binning/codes.h"

#include <utility>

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
  binned.set_differences(differing_strata(binned.codes));
  return binned;
}

// The sum of `find(index)` over the pieces, in a fixed order. Threads share out the pieces, unless
// these are so few that they had better share each one.
template <typename Find>
auto sum_over_pieces(std::size_t count, std::size_t rows, Workers& workers, Find find) {
  using Sum = decltype(find(0));
  std::vector<Sum> sums(std::min<std::size_t>(count, 64 + rows / (256 * kChunk)));
  const auto cost = static_cast<double>(count < 4 ? 0 : 2 * rows + 200 * count);
  workers.run(sums.size(), cost, [&](std::size_t task, std::size_t /*worker*/) {
    Sum own;
    for (std::size_t i = count * task / sums.size(); i < count * (task + 1) / sums.size(); ++i) {
      own += find(i);
    }
    sums[task] = own;
  });
  Sum all;
  for (const Sum& sum : sums) all += sum;
  return all;
}

struct Encoded {
  std::size_t bins = 0;
  LeftOut left_out{};
  Association association{};

  void operator+=(const Encoded& other) {
    bins = std::max(bins, other.bins);
    left_out += other.left_out;
    association += other.association;
  }
};

// What the bound for a coarse clock needs of a piece. It has no thresholds if it has no clock.
struct OnClock {
  Clock clock{};
  std::vector<double> thresholds{};
  double values = 0;
};

// The mean of the pieces' bounds, weighted by their values.
ClockBound mean_bound(const Series& series, const Positions& ends,
                      const std::vector<OnClock>& pieces, double values, Workers& workers) {
  struct Sums {
    double bits = 0;
    double surviving = 0;
    void operator+=(const Sums& other) {
      bits += other.bits;
      surviving += other.surviving;
    }
  };
  const Sums all = sum_over_pieces(pieces.size(), series.size, workers, [&](std::size_t i) {
    Series piece = series.slice(begin_of(ends, i), ends[i]);
    piece.clock = pieces[i].clock;
    const ClockBound bound = clock_bound(piece, pieces[i].thresholds);
    return Sums{pieces[i].values * bound.bits, pieces[i].values * bound.bits * bound.persistence};
  });
  return all.bits > 0 ? ClockBound{all.bits / values, all.surviving / all.bits} : ClockBound{};
}

// `series` is on its clock.
Binned bin_measurements(const Series& series, const Layout& layout, const BinRule& rule,
                        Workers& workers) {
  // Fixed edges need no values, but the clock's bound is found in strata that stay apart.
  const double least =
      rule.fits_data() ? rule.least_values : static_cast<double>(!layout.unjoined_ends.empty());
  const Strata strata = join_strata(series, layout, least, workers);
  const Pieces pieces(series, strata.ends);
  Binned binned = allocate(layout, rule.bins);
  std::vector<OnClock> on_clock(pieces.may_have_clocks() ? pieces.count() : 0);
  const Encoded all = sum_over_pieces(pieces.count(), series.size, workers, [&](std::size_t i) {
    const Series piece = pieces[i];
    Code* out = &binned.storage[begin_of(strata.ends, i)];
    const Fit fit = fit_edges(piece, rule, out, workers);
    if (i == 0) binned.edges = fit.edges;
    if (pieces.count() == 1) binned.codes.bins = fit.edges.size() - 1;
    const Code gap = binned.codes.gap();
    Encoded own{fit.edges.size() - 1, encode(piece, fit, rule.kind, gap, out, workers)};
    if (piece.clock.ticks()) {
      own.association = neighbours_association(out, piece.size, gap);
      on_clock[i] = {piece.clock, thresholds_of(fit.edges, rule.kind, piece.clock),
                     static_cast<double>(piece.size - own.left_out.total())};
    }
    return own;
  });
  binned.bins_used = all.bins;
  binned.left_out = all.left_out;
  if (all.association.pairs > 0 &&
      (rule.always_bound_clock || !all.association.clearly_positive())) {
    const auto values = static_cast<double>(series.size - all.left_out.total());
    binned.clock_bound = mean_bound(series, strata.ends, on_clock, values, workers);
    binned.correlation = all.association.sum / all.association.pairs;
  }
  const bool judged = strata.alike || strata.differences.strata != nullptr;
  binned.set_differences(judged ? strata.differences : differing_strata(binned.codes));
  return binned;
}

}  // namespace

void Binned::set_differences(const Differences& found) {
  differences = found;
  const Layout& layout = *codes.layout;
  // Short strata that are alike will be joined into long tables, which have next to no bias.
  if (found.strata == nullptr && layout.stratum_rows() < kLeastAlone) return;
  persistence =
      persistence_of(codes, found.strata != nullptr ? *found.strata : layout.stratum_ends);
}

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
  BinRule one_each{BinRule::Kind::kAt, few.size() - 1, few};
  one_each.always_bound_clock = rule.always_bound_clock;
  Binned binned = bin_measurements(clocked, layout, one_each, workers);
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

void add_halved(Binned& binned) {
  const Codes& codes = binned.codes;
  binned.halved = std::make_unique<Binned>(allocate(*codes.layout, (codes.bins + 1) / 2));
  Binned& halved = *binned.halved;
  halved.bins_used = (binned.bins_used + 1) / 2;
  halved.left_out = binned.left_out;
  tuned([in = codes.values, size = codes.size(), gap = codes.gap(), out = halved.storage.get(),
         none = halved.codes.gap()] {
    for (std::size_t i = 0; i < size; ++i) out[i] = in[i] == gap ? none : in[i] / 2;
  });
}

}  // namespace storedinfo
