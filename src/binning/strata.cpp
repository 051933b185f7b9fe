#include "binning/strata.h"

#include <cmath>
#include <numeric>

namespace storedinfo {
namespace {

// Fewer values than this cannot show a clock of their own.
constexpr std::size_t kLeastForClock = 64;

// Strata differ if values from the two halves of one share a code more often than chance allows.
// A long memory also makes the halves alike, but it makes next-door values far more alike still. So
// the halves' excess must be a fair share of the neighbours', and a larger one if halves are short.
bool differ(const Codes& codes, const Positions& ends) {
  constexpr std::size_t kMostValues = 16384;
  constexpr std::size_t kMostOfHalf = 48;
  if (ends.size() < 2) return false;
  std::vector<double> totals(codes.side());
  double sampled = 0;
  double far_pairs = 0;
  double far_matches = 0;
  double near_pairs = 0;
  double near_matches = 0;
  std::vector<Count> halves(2 * codes.side());
  const std::size_t stride =
      std::min(codes.size(), 2 * kMostOfHalf * ends.size()) / kMostValues + 1;
  for (std::size_t i = 0; i < ends.size(); i += stride) {
    const std::size_t half = (ends[i] - begin_of(ends, i)) / 2;
    const std::size_t length = std::min(half, kMostOfHalf);
    if (length < 2) continue;
    ++sampled;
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
  const double share = std::max(1.0 / 3, 1.8 / std::sqrt(total / sampled));
  return far > 3 * std::sqrt(chance * (1 - chance) / far_pairs) && far > share * near;
}

// The strata, if they differ, judged on quartiles of the whole record.
const Positions* differing_levels(const Series& series, const Layout& layout, Workers& workers) {
  const BinRule rule{BinRule::Kind::kQuantile, 4};
  const Bytes codes = allocate_bytes(series.size);
  encode(series, fit_edges(series, rule, workers), rule.kind, 4, codes.get(), workers);
  return differing_strata({codes.get(), rule.bins, &layout});
}

}  // namespace

const Positions* differing_strata(const Codes& codes) {
  for (const Positions* ends : {&codes.layout->unjoined_ends, &codes.layout->stratum_ends}) {
    if (differ(codes, *ends)) return ends;
  }
  return nullptr;
}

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
