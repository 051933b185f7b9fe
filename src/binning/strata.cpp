#include "binning/strata.h"

#include <cmath>

#include "binning/differences.h"

namespace storedinfo {
namespace {

// Fewer values than this cannot show a clock of their own.
constexpr std::size_t kLeastForClock = 64;

}  // namespace

std::vector<Stratum> cut_at(const Series& series, const Positions& ends) {
  std::vector<Stratum> pieces;
  pieces.reserve(ends.size());
  for (std::size_t i = 0; i < ends.size(); ++i) {
    pieces.push_back({begin_of(ends, i), series.slice(begin_of(ends, i), ends[i])});
  }
  if (pieces.size() < 2 || series.symbols > 0) return pieces;
  // Sessions nearly always share one clock, so each is searched only if some of them disagree.
  const auto shows_another = [&](const Stratum& piece) {
    const Clock own = find_clock(piece.series);
    return own.ticks() && std::abs(own.rate - series.clock.rate) > 1e-4 * own.rate;
  };
  const bool mixed = shows_another(pieces.front()) || shows_another(pieces.back());
  for (Stratum& piece : pieces) {
    if (piece.series.size < kLeastForClock || (!mixed && fits_clock(piece.series))) continue;
    const Clock own = find_clock(piece.series);
    if (own.ticks()) piece.series.clock = own;
  }
  return pieces;
}

Strata join_strata(const Series& series, const Layout& layout, double least, Workers& workers) {
  const auto finite_in = [&](const Positions& ends) {
    Positions sizes(ends.size());
    for (std::size_t i = 0; i < ends.size(); ++i) {
      const Series own = series.slice(begin_of(ends, i), ends[i]);
      sizes[i] = static_cast<Count>(count_finite(own, static_cast<std::size_t>(least)));
    }
    return sizes;
  };
  Strata strata;
  Positions& ends = strata.ends = layout.stratum_ends;
  if (least > 0 && (ends.size() > 1 || !layout.unjoined_ends.empty())) {
    Positions sizes = finite_in(ends);
    const bool any_short =
        !layout.unjoined_ends.empty() || *std::min_element(sizes.begin(), sizes.end()) < least;
    const Positions* apart = any_short ? differing_levels(series, layout, workers) : nullptr;
    if (apart == nullptr) {
      strata.alike = any_short;
      ends = join_small(ends, sizes, least, kWellFilled);
    } else {
      ends = *apart;
      sizes = finite_in(ends);
      std::size_t short_rows = 0;
      for (std::size_t i = 0; i < ends.size(); ++i) {
        if (sizes[i] < least) short_rows += ends[i] - begin_of(ends, i);
      }
      if (4 * short_rows > series.size) strata.left_short = apart;
    }
  }
  return strata;
}

}  // namespace storedinfo
