// The margins of a series' pairs at any lag, with no pass over the pairs. They are its histogram,
// less the few values that a gap or the end of a stretch leaves without a partner.
#pragma once

#include "binning/codes.h"
#include "tables/margins.h"

namespace storedinfo {

// NOLINTNEXTLINE(bugprone-exception-escape): Armadillo may allocate when it moves a matrix.
class PairMargins {
 public:
  // A piece is the part of a stratum that lies between two of `cuts`.
  PairMargins(const Codes& codes, const Positions& cuts, Workers& workers);

  // NOLINTNEXTLINE(bugprone-exception-escape): Armadillo may allocate when it moves a matrix.
  struct AtLag {
    Margins strata;
    arma::mat earlier;  // For each class and piece, the values that start a pair.
    arma::mat later;    // Those that end one.
  };

  // `codes` may be a surrogate that keeps each piece's histogram.
  AtLag at(const Codes& codes, std::size_t lag) const;

  const Positions& piece_ends() const { return ends_; }
  const Positions& stratum_of_piece() const { return stratum_of_; }

 private:
  arma::mat by_stratum(const arma::mat& by_piece) const;

  Positions ends_;
  Positions stratum_of_;
  arma::mat histograms_;
};

}  // namespace storedinfo
