// One table's map: how much likelier each pairing is than its strata's margins would make it.
#pragma once

#include <optional>

#include "binning/encoder.h"
#include "estimate/scaling.h"
#include "estimate/tally.h"

namespace storedinfo {

// Sums of products and squares of the classes, within strata. Tables add up.
struct Covariation {
  double products = 0;  // Less what chance gives.
  double source_squares = 0;
  double target_squares = 0;

  void operator+=(const Covariation& other);

  // It is 0 if either does not vary.
  double correlation() const;
};

class FittedMap {
 public:
  // The counts and the margins must outlive the map. With no margins there is one stratum, and the
  // map is the plain table's.
  FittedMap(const TableView& pairs, const Margins* margins, Workers& workers,
            Rounds rounds = Rounds::kToConvergence);

  const TableView& pairs() const { return pairs_; }
  const Tally& tally() const { return tally_; }
  std::size_t strata() const { return strata_; }  // Those that hold pairs.

  // The log likelihood that the map adds, in nats: the plain estimate times the pairs.
  double gain() const { return fit_ ? std::max(fit_->gain, 0.0) : tally_.plugin(); }

  // The count that the margins alone would give.
  double chance(std::size_t row, std::size_t column) const;

  // A pair's local information is its cell's part, plus its stratum's parts if there is a fit.
  double local(std::size_t row, std::size_t column) const;
  const std::optional<StrataFit>& fit() const { return fit_; }

  // How much a pair in each cell moves the estimate, less `mean`. It takes the place of `local()`,
  // and is laid out as the table is.
  template <typename Number>
  void influences(double mean, Number* out) const;

  // The sum of those influences over the pairs, with the strata's parts.
  double influence() const { return tally_.influence() + (gain() - tally_.plugin()); }

  // `classes` gives each row's class, or is null if that is the row's number.
  Covariation covariation(const Code* classes = nullptr) const;

 private:
  TableView pairs_;
  const Margins* margins_;
  Tally tally_;
  std::size_t strata_ = 1;
  std::optional<StrataFit> fit_;
};

}  // namespace storedinfo
