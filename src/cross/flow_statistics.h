// What the test of a flow measures. Each is a sum over events of a part from the source times a
// part from the target, so that a surrogate takes one pass. `donors` gives the event whose source
// each event gets.
#pragma once

#include "estimate/flow.h"
#include "resample/source_sampler.h"

namespace storedinfo {

using Four [[gnu::vector_size(16)]] = float;

// How far the whole table lies from what its strata would give by chance.
class WholeTable {
 public:
  WholeTable(const Question& question, const FlowEvents& events, Workers& workers);

  struct Departure {
    double chi_squared;
    double trend;  // The part of it that is a correlation of the classes.
  };
  Departure of(const Count* donors) const;

 private:
  std::size_t width_;             // Of the target's classes, in fours.
  Positions sources_;             // By event.
  Positions first_cells_;         // By event: where its table starts.
  std::vector<Four> departures_;  // By event: its class, less its stratum's shares of the classes.
  std::vector<float> target_weights_;  // By table and class.
  std::vector<float> source_weights_;
  std::vector<float> source_classes_;
};

// Whether the source moves the target's mean, in a line or a curve, or its spread.
class Shifts {
 public:
  static constexpr std::size_t kCount = 3;

  // The source and the target must be measured.
  Shifts(const Flow& flow, const FlowEvents& events, Workers& workers);

  void of(const Count* donors, double* out) const;

 private:
  // The source and its square, around each stretch's level and then around each half's.
  std::vector<Four> sources_;
  std::vector<Four> means_;    // The target's surprise, laid out to meet them.
  std::vector<Four> spreads_;  // Its square, likewise.
};

// The statistics of a transfer entropy, and of a cross information, in the data and in surrogates.
FlowDraws draw_flow(const Flow& flow, const SurrogatePlan& plan, Workers& workers);
FlowDraws draw_cross(const Question& question, const Column& target, const Known& given,
                     const SurrogatePlan& plan, Workers& workers);

// The first statistic less its mean under the kind of surrogate that gives it the lower one. Beside
// this, the null band lies around 0, as the estimate would.
double excess_over_chance(const FlowDraws& draws);

}  // namespace storedinfo
