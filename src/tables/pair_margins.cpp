#include "tables/pair_margins.h"

#include <cstring>

#include "support/counts.h"

namespace storedinfo {
namespace {

// Calls `visit(position)` on each gap from `begin` to `end`.
template <typename Visit>
void for_each_gap(const Codes& codes, std::size_t begin, std::size_t end, Visit visit) {
  while (codes.has_gaps && begin < end) {
    const void* found = std::memchr(codes.values + begin, codes.gap(), end - begin);
    if (found == nullptr) return;
    begin = static_cast<const Code*>(found) - codes.values;
    visit(begin++);
  }
}

}  // namespace

PairMargins::PairMargins(const Codes& codes, const Positions& cuts, Workers& workers)
    : ends_(cut_by_both(codes.layout->stratum_ends, cuts)),
      stratum_of_(ends_.size()),
      histograms_(codes.bins, ends_.size(), arma::fill::none) {
  const Positions& strata = codes.layout->stratum_ends;
  for (Count piece = 0, stratum = 0; piece < ends_.size(); ++piece) {
    stratum_of_[piece] = stratum;
    if (ends_[piece] == strata[stratum]) ++stratum;
  }
  constexpr double kPerValue = 0.4;  // Nanoseconds.
  const Parts parts(
      ends_.size(),
      kPerValue * static_cast<double>(codes.size()) / static_cast<double>(ends_.size()), workers);
  parts.run([&](const Part& part) {
    Positions counts(codes.side());
    for (std::size_t piece = part.begin; piece < part.end; ++piece) {
      const std::size_t begin = begin_of(ends_, piece);
      std::fill(counts.begin(), counts.end(), 0);
      increment(codes.values + begin, ends_[piece] - begin, counts.data());
      std::copy_n(counts.begin(), codes.bins, histograms_.colptr(piece));
    }
  });
}

PairMargins::AtLag PairMargins::at(const Codes& codes, std::size_t lag) const {
  AtLag found{{}, histograms_, histograms_};
  arma::mat both = histograms_;
  const Code* values = codes.values;
  const Code gap = codes.gap();
  const Positions& stretches = codes.layout->stretch_ends;
  for (std::size_t begin = 0, piece = 0, stretch = 0; begin < codes.size();) {
    const std::size_t first = begin_of(stretches, stretch);
    const std::size_t last = stretches[stretch];
    const std::size_t end = std::min<std::size_t>(ends_[piece], last);
    const auto starts_none = [&](std::size_t at) {
      if (values[at] == gap) return;
      --found.earlier.at(values[at], piece);
      --both.at(values[at], piece);
    };
    const auto ends_none = [&](std::size_t at) {
      if (values[at] == gap) return;
      --found.later.at(values[at], piece);
      if (at + lag < last && values[at + lag] != gap) --both.at(values[at], piece);
    };
    for (std::size_t at = std::max(begin + lag, last) - lag; at < end; ++at) starts_none(at);
    for (std::size_t at = begin; at < std::min(end, first + lag); ++at) ends_none(at);
    for_each_gap(codes, begin + lag, std::min(end + lag, last),
                 [&](std::size_t at) { starts_none(at - lag); });
    for_each_gap(codes, std::max(begin, first + lag) - lag, std::max(end, lag) - lag,
                 [&](std::size_t at) { ends_none(at + lag); });
    begin = end;
    if (end == ends_[piece]) ++piece;
    if (end == last) ++stretch;
  }
  found.strata = {by_stratum(found.earlier), by_stratum(found.later)};
  const auto last_class = static_cast<arma::uword>(codes.bins - 1);
  found.strata.exclude_own_values(arma::regspace<arma::uvec>(0, last_class), {by_stratum(both)});
  return found;
}

arma::mat PairMargins::by_stratum(const arma::mat& by_piece) const {
  arma::mat sums(by_piece.n_rows, stratum_of_.back() + 1, arma::fill::zeros);
  for (arma::uword piece = 0; piece < by_piece.n_cols; ++piece) {
    add_counts(by_piece.colptr(piece), by_piece.n_rows, sums.colptr(stratum_of_[piece]));
  }
  return sums;
}

}  // namespace storedinfo
