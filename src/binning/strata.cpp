#include "binning/strata.h"

#include <cmath>

#include "support/tuned.h"

namespace storedinfo {
namespace {

// Fewer values than this cannot show a clock of their own.
constexpr std::size_t kLeastForClock = 64;

// The finite values of each piece, counted no further than `enough`.
Positions count_finite_in(const Series& series, const Positions& ends, double enough,
                          Workers& workers) {
  Positions sizes(ends.size());
  const double each =
      std::min(enough, static_cast<double>(series.size) / static_cast<double>(ends.size()));
  Parts(ends.size(), 3 + 0.3 * each, workers).run([&](const Part& part) {
    tuned([&] {
      for (std::size_t i = part.begin; i < part.end; ++i) {
        sizes[i] = static_cast<Count>(
            series.count_finite(begin_of(ends, i), ends[i], static_cast<std::size_t>(enough)));
      }
    });
  });
  return sizes;
}

}  // namespace

Pieces::Pieces(const Series& series, const Positions& ends) : series_(series), ends_(ends) {
  if (ends.size() < 2 || series.symbols > 0) return;
  // Sessions nearly always share one clock, so each is searched only if some of them disagree.
  const auto shows_another = [&](std::size_t index) {
    const Series piece = series.slice(begin_of(ends, index), ends[index]);
    if (fills_clock(piece)) return false;
    const Clock own = find_clock(piece);
    return own.ticks() && std::abs(own.rate - series.clock.rate) > 1e-4 * own.rate;
  };
  mixed_ = shows_another(0) || shows_another(ends.size() - 1);
}

Series Pieces::operator[](std::size_t index) const {
  Series piece = series_.slice(begin_of(ends_, index), ends_[index]);
  const bool may_differ = count() > 1 && piece.symbols == 0 && piece.size >= kLeastForClock;
  if (may_differ && (mixed_ || (piece.clock.ticks() && !fits_clock(piece)))) {
    const Clock own = find_clock(piece);
    if (own.ticks()) piece.clock = own;
  }
  return piece;
}

Strata join_strata(const Series& series, const Layout& layout, double least, Workers& workers) {
  const auto finite_in = [&](const Positions& ends) {
    return count_finite_in(series, ends, least, workers);
  };
  Strata strata;
  Positions& ends = strata.ends = layout.stratum_ends;
  if (least > 0 && (ends.size() > 1 || !layout.unjoined_ends.empty())) {
    Positions sizes = finite_in(ends);
    const bool any_short =
        !layout.unjoined_ends.empty() || *std::min_element(sizes.begin(), sizes.end()) < least;
    if (any_short) strata.differences = differing_levels(series, layout, workers);
    const Positions* apart = strata.differences.strata;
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
      if (4 * short_rows <= series.size) strata.differences = {};
    }
  }
  return strata;
}

}  // namespace storedinfo
