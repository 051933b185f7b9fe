// From fitted maps to an estimate in bits, with its uncertainty.
#pragma once

#include "tables/blocks.h"

namespace storedinfo {

class FittedMap;

// Why there is no estimate. R words these, in this order.
enum class Lack : std::uint8_t {
  kNothing,
  kPairs,
  kCells,
  kShortSessions,
  kStates,
  kSameSource,
  kUnmatched
};

// All in bits, and NaN where something is lacking.
struct Estimate {
  Lack lack = Lack::kNothing;
  double pairs = 0;
  double strata = 0;  // The sessions or windows that hold pairs.
  double tables = 0;
  double pairs_per_cell = kNaN;
  double plugin = kNaN;
  double bits = kNaN;
  double jackknife = kNaN;  // A second opinion, which differs only if the table is sparse.
  double se = kNaN;
  double correlation = kNaN;
  double entropy = kNaN;  // Of the target in its table, by the plain formula and by the jackknife.
  double jackknife_entropy = kNaN;
  double sources = 0;      // The most states of the source in any table.
  double ceiling = kNaN;   // The most that the bins could hold.
  double clock_bound = 0;  // What a coarse clock alone could give, and what it could have hidden.
  double clock_loss = 0;
};

// What an estimate needs to know of its question.
struct Shape {
  double source_states;
  double target_states;
  double known_states;
  std::size_t span;         // How far back the earliest value of an event lies.
  bool own_past;            // Whether the source is the target's own series.
  bool has_direction;       // Whether a correlation makes sense.
  bool needs_full_cells;    // Whether the bins are the default, or the strata are matched sets.
  bool needs_sets = false;  // Whether only matched sets allow for its measured conditions.

  double cells() const { return source_states * target_states * known_states; }

  // An estimate with only its counts, and what it lacks.
  Estimate counted(double pairs, double strata) const;

  // A session's own level absorbs some of a series' memory. This is the share of a correlation that
  // is left, to first order. The information keeps its square.
  double retained(double pairs, double strata) const;
};

using BlockSums = std::array<double, kBlocks>;

// The sums over a question's tables, in nats times the number of pairs.
class TableSums {
 public:
  void add(const FittedMap& map);

  double mean_influence() const { return influence_ / pairs_; }

  // `blocks` holds the influences of each block's pairs, less their mean.
  Estimate estimate(const Shape& shape, double strata, double correlation,
                    const BlockSums& blocks) const;

 private:
  double variance(const BlockSums& blocks) const;

  double tables_ = 0;
  double pairs_ = 0;
  double gain_ = 0;
  double corrected_ = 0;
  double jackknife_ = 0;
  double entropy_ = 0;
  double jackknife_entropy_ = 0;
  double influence_ = 0;
  double noise_ = 0;  // The variance that independent values would give.
  double sources_ = 0;
  double ceiling_ = 0;
  bool varies_ = false;
};

// The variance of the total of `sums`, from batches of `width` neighbours.
double batch_variance(const BlockSums& sums, std::size_t width);

// Those of the standard error's batches of two blocks.
constexpr double kDegreesOfFreedom = kBlocks / 2.0 - 1;

// The interval, given Student's quantile at kDegreesOfFreedom.
Range interval(const Estimate& estimate, double quantile);

}  // namespace storedinfo
