#include "binning/strata.h"

#include <cmath>
#include <numeric>

namespace storedinfo {
namespace {

// Whether strata differ, judged on quartiles of the whole record.
bool levels_differ(const Series& series, const Layout& layout, Workers& workers) {
  const BinRule rule{BinRule::Kind::kQuantile, 4};
  const Bytes codes = allocate_bytes(series.size);
  encode(series, fit_edges(series, rule, workers), rule.kind, 4, codes.get(), workers);
  return strata_differ({codes.get(), rule.bins, &layout});
}

// Sessions nearly always share one clock, so each is searched only if some of them disagree.
void set_clocks(std::vector<Stratum>& pieces, const Clock& shared) {
  if (pieces.size() < 2 || !shared.ticks()) return;
  const auto shows_another = [&](const Stratum& piece) {
    const Clock own = find_clock(piece.series);
    return own.noise * own.rate > 1e-6 && std::abs(own.rate / shared.rate - 1) > 1e-4;
  };
  const bool mixed = shows_another(pieces.front()) || shows_another(pieces.back());
  for (Stratum& piece : pieces) {
    if (!mixed && fits_clock(piece.series)) continue;
    const Clock own = find_clock(piece.series);
    if (own.ticks()) piece.series.clock = own;
  }
}

}  // namespace

// Strata differ if the two halves of one share codes more often than chance allows. Memory can do
// that too, but then next-door values agree far more often still.
bool strata_differ(const Codes& codes) {
  constexpr std::size_t kMostStrata = 256;
  constexpr std::size_t kMostOfHalf = 48;
  const Positions& ends = codes.layout->stratum_ends;
  if (ends.size() < 2) return false;
  std::vector<double> totals(codes.side());
  double far_pairs = 0;
  double far_matches = 0;
  double near_pairs = 0;
  double near_matches = 0;
  std::vector<Count> halves(2 * codes.side());
  for (std::size_t i = 0; i < ends.size(); i += ends.size() / kMostStrata + 1) {
    const std::size_t half = (ends[i] - begin_of(ends, i)) / 2;
    const std::size_t length = std::min(half, kMostOfHalf);
    std::fill(halves.begin(), halves.end(), 0);
    std::array<double, 2> usable{};
    for (std::size_t side = 0; side < 2; ++side) {
      const Code* values = codes.values + begin_of(ends, i) + side * half + (half - length) / 2;
      Count pairs = 0;
      Count matches = 0;
      for (std::size_t at = 0; at < length; ++at) ++halves[2 * values[at] + side];
      for (std::size_t at = 1; at < length; ++at) {
        const Count paired = std::max(values[at], values[at - 1]) < codes.gap() ? 1 : 0;
        pairs += paired;
        matches += values[at] == values[at - 1] ? paired : 0;
      }
      near_pairs += pairs;
      near_matches += matches;
      usable[side] = static_cast<double>(length - halves[2 * codes.bins + side]);
    }
    far_pairs += usable[0] * usable[1];
    for (std::size_t code = 0; code < codes.bins; ++code) {
      far_matches += halves[2 * code] * halves[2 * code + 1];
      totals[code] += halves[2 * code] + halves[2 * code + 1];
    }
  }
  const double total = std::accumulate(totals.begin(), totals.end(), 0.0);
  const double chance =
      std::inner_product(totals.begin(), totals.end(), totals.begin(), 0.0) / (total * total);
  const double far = far_matches / far_pairs - chance;
  const double near = near_matches / std::max(near_pairs, 1.0) - chance;
  return far > 3 * std::sqrt(chance * (1 - chance) / far_pairs) && far > near / 4;
}

Strata cut_strata(const Series& series, const Layout& layout, double least, Workers& workers) {
  Strata strata;
  Positions ends = layout.stratum_ends;
  if (ends.size() > 1) {
    Positions sizes(ends.size());
    std::size_t short_rows = 0;
    for (std::size_t i = 0; i < ends.size(); ++i) {
      const Series own = series.slice(begin_of(ends, i), ends[i]);
      sizes[i] = static_cast<Count>(count_finite(own, static_cast<std::size_t>(least)));
      if (sizes[i] < least) short_rows += own.size;
    }
    if (short_rows > 0 && levels_differ(series, layout, workers)) {
      strata.left_short = 4 * short_rows > series.size;
    } else if (short_rows > 0) {
      ends = join_small(ends, sizes, least);
    }
  }
  strata.pieces.reserve(ends.size());
  for (std::size_t i = 0; i < ends.size(); ++i) {
    strata.pieces.push_back({begin_of(ends, i), series.slice(begin_of(ends, i), ends[i])});
  }
  set_clocks(strata.pieces, series.clock);
  return strata;
}

}  // namespace storedinfo
