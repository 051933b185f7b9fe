#include "cross/neighbour_flow.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "cross/flow_statistics.h"
#include "estimate/regression.h"
#include "estimate/tally.h"
#include "support/counts.h"

namespace storedinfo {
namespace {

// Columns that are used together break their ties differently.
enum Role : std::uint8_t { kTarget, kSource, kFirstGiven };

Axes pointers_to(const std::vector<Axis>& axes, std::size_t first = 0) {
  Axes pointers;
  for (std::size_t i = first; i < axes.size(); ++i) pointers.push_back(&axes[i]);
  return pointers;
}

// The rows of the events in which no condition is missing.
template <typename Whole>
Positions event_rows(const Strata& strata, Whole whole) {
  Positions rows;
  strata.each_chunk(0, strata.rows(), [&](const Count* chunk, std::size_t size, std::size_t at) {
    for (std::size_t i = 0; i < size; ++i) {
      if (chunk[i] != kNone && whole(at + i)) rows.push_back(static_cast<Count>(at + i));
    }
  });
  return rows;
}

NeighbourEstimate counted(const Positions& rows, const Layout& layout, std::size_t neighbours) {
  NeighbourEstimate estimate;
  estimate.pairs = static_cast<double>(rows.size());
  estimate.tables = 1;
  auto next = rows.begin();
  for (const Count end : layout.stratum_ends) {
    if (next == rows.end() || *next >= end) continue;
    next = std::lower_bound(next, rows.end(), end);
    ++estimate.strata;
  }
  if (rows.size() <= neighbours || rows.size() < kFewestPairs) estimate.lack = Lack::kPairs;
  return estimate;
}

double autocorrelation(const Axis& axis, std::size_t lag) {
  constexpr double kRange = 1U << kCoordinateBits;
  const auto centred = [&](std::size_t i) { return axis[i] / kRange - 0.5; };
  const auto product = [&](std::size_t i) { return centred(i) * centred(i + lag); };
  constexpr double kUniformVariance = 1.0 / 12;
  return sum_exactly(axis.size() - lag, product) / static_cast<double>(axis.size()) /
         kUniformVariance;
}

// Points that are close in time lie close together only if both series are smooth. The window
// reaches as far as both stay correlated by over 1 / e, the usual time of decorrelation.
std::size_t theiler_window(const Axis& source, const Axis& target, std::size_t neighbours,
                           Workers& workers) {
  constexpr std::size_t kLongest = 1000;      // The time taken grows with it.
  constexpr std::size_t kPointsPerStep = 10;  // Most points stay available as neighbours.
  const std::size_t most = std::min((source.size() - neighbours - 1) / kPointsPerStep, kLongest);
  std::size_t window = 0;
  while (window < most && autocorrelation(source, window + 1) > std::exp(-1) &&
         autocorrelation(target, window + 1) > std::exp(-1)) {
    ++window;
    workers.checkpoint();
  }
  return window;
}

// The neighbours of a point in smooth series come in runs, which biases the estimate. Rotating the
// source keeps that bias alone, as in cross information. Without a window it would average 0.
double flow_in_cloud(const std::vector<Axis>& axes, const Neighbourhood& around, Workers& workers) {
  constexpr std::size_t kRotations = 3;  // Each takes as long as the estimate.
  Axes pointers = pointers_to(axes);
  double bits = neighbour_information(pointers, around, workers);
  Axis rotated = axes.front();
  pointers.front() = &rotated;
  for (std::size_t turn = 0; around.window > 0 && turn < kRotations; ++turn) {
    std::rotate(rotated.data(), &rotated[rotated.size() / (kRotations + 1)],
                rotated.data() + rotated.size());
    bits -= neighbour_information(pointers, around, workers) / kRotations;
  }
  return bits;
}

// How much closer the source's values lie among neighbours in the target and its past than among
// neighbours in the past alone, as a mean logarithm. For Gaussian series that is the flow. No
// surrogate changes the neighbours, so they are found only once.
class Closeness {
 public:
  Closeness(const std::vector<Axis>& axes, const Neighbourhood& around, Workers& workers)
      : source_(axes[0]),
        neighbours_(around.neighbours),
        with_target_(neighbours_of(pointers_to(axes, 1), around, workers)),
        without_(neighbours_of(pointers_to(axes, 2), around, workers)) {}

  double of(const Count* donors) const {
    std::vector<double> moved(source_.size());
    for (std::size_t i = 0; i < moved.size(); ++i) moved[i] = source_[donors[i]];
    // A logarithm of many distances at once is quicker, so long as their product stays in range.
    constexpr double kLargest = 1e200;
    double bits = 0;
    double apart = 1;
    double together = 1;
    const auto flush = [&] {
      bits += std::log2(std::exchange(apart, 1) / std::exchange(together, 1));
    };
    for (std::size_t i = 0, next = 0; i < moved.size(); ++i) {
      for (std::size_t k = 0; k < neighbours_; ++k, ++next) {
        apart *= 1 + std::abs(moved[i] - moved[without_[next]]);
        together *= 1 + std::abs(moved[i] - moved[with_target_[next]]);
        if (std::max(apart, together) > kLargest) flush();
      }
    }
    flush();
    return bits / static_cast<double>(without_.size());
  }

 private:
  const Axis& source_;
  std::size_t neighbours_;
  Positions with_target_;
  Positions without_;
};

}  // namespace

std::vector<UniformScores> given_scores(const std::vector<Series>& given, const Layout& layout,
                                        Workers& workers) {
  std::vector<UniformScores> scores;
  for (const Series& series : given) {
    const Ticks ticks(series, layout.session_ends, workers);
    scores.push_back(
        uniform_scores(ticks.series(), layout.stratum_ends, kFirstGiven + scores.size(), workers));
  }
  return scores;
}

NeighbourEstimate neighbour_lag(const UniformScores& series, Count lag,
                                const std::vector<UniformScores>& given, const Layout& layout,
                                std::size_t neighbours, Workers& workers) {
  const auto whole = [&](std::size_t row) {
    const auto has = [row](const UniformScores& scores) { return scores.values[row] != kNoScore; };
    return has(series) && series.values[row - lag] != kNoScore &&
           std::all_of(given.begin(), given.end(), has);
  };
  const Positions rows =
      event_rows(Strata(layout, layout.stratum_ends, lag, {}, {}, workers), whole);
  NeighbourEstimate estimate = counted(rows, layout, neighbours);
  if (estimate.lack != Lack::kNothing) return estimate;
  std::vector<Axis> axes{series.at(rows, lag), series.at(rows, 0)};
  for (const UniformScores& scores : given) axes.push_back(scores.at(rows, 0));
  estimate.bits = series.vary ? neighbour_information(pointers_to(axes), {neighbours}, workers) : 0;
  return estimate;
}

NeighbourFlow::NeighbourFlow(const FlowColumns& columns, const Pair& pair,
                             const std::vector<UniformScores>& given, Workers& workers)
    : columns_(columns), pair_(pair), given_(given) {
  const Layout& layout = *columns[pair.to].codes().layout;
  workers.run(2, 50 * static_cast<double>(layout.size), [&](std::size_t role, std::size_t) {
    const Column& column = columns[role == kTarget ? pair.to : pair.from];
    ranks_[role] = uniform_scores(column.series(), layout.stratum_ends, role, workers);
    normal_[role] = normal_scores({nullptr, ranks_[role].values.data(), layout.size}, workers);
  });
}

// Neighbours misjudge values that their conditions all but fix. Taking a forecast out of the source
// and the target changes no conditional information, and leaves a rounder cloud.
std::vector<Axis> NeighbourFlow::cloud(const Flow& flow, const Positions& rows,
                                       Workers& workers) const {
  const Strata& events = *flow.question().strata;
  const Layout& layout = events.layout();
  Measurements known = flow.terms().given.measurements;
  for (Count back = 1; back <= flow.terms().history; ++back) {
    known.push_back({normal_[kTarget].get(), back});
  }
  const Strata levels(layout, layout.stratum_ends, events.span(), flow.known().symbols, {},
                      workers);
  const Regression fit(
      levels, known,
      {{normal_[kTarget].get(), 0}, {normal_[kSource].get(), flow.terms().first_back}}, workers);
  std::vector<Axis> axes;
  for (const Role role : {kSource, kTarget}) {
    const Scores left = fit.residuals(role, workers);
    axes.push_back(uniform_scores(Series::of(left.get(), layout.size),
                                  {static_cast<Count>(layout.size)}, role, workers)
                       .at(rows, 0));
  }
  for (Count back = 1; back <= flow.terms().history; ++back) {
    axes.push_back(ranks_[kTarget].at(rows, back));
  }
  for (const UniformScores& scores : given_) axes.push_back(scores.at(rows, 0));
  return axes;
}

NeighbourEstimate NeighbourFlow::estimate(Count lag, std::size_t neighbours,
                                          const SurrogatePlan& plan, FlowDraws& draws,
                                          Workers& workers) const {
  // The flow in classes says which rows are events, and which events are alike.
  const Flow flow(columns_.terms(pair_, lag), workers);
  const Strata& strata = *flow.question().strata;
  const Positions rows = event_rows(strata, [](std::size_t /*row*/) { return true; });
  NeighbourEstimate estimate = counted(rows, strata.layout(), neighbours);
  if (columns_.repeats_itself(pair_.from)) estimate.lack = Lack::kSameSource;
  if (estimate.lack != Lack::kNothing) return estimate;

  const std::vector<Axis> axes = cloud(flow, rows, workers);
  estimate.window = theiler_window(ranks_[kSource].at(rows, lag), ranks_[kTarget].at(rows, 0),
                                   neighbours, workers);
  const Neighbourhood around{neighbours, estimate.window};
  const bool vary = ranks_[kSource].vary && ranks_[kTarget].vary;
  estimate.bits = vary ? flow_in_cloud(axes, around, workers) : 0;
  if (plan.surrogates == 0) return estimate;

  const FlowEvents events(strata, flow.known().symbols, flow.forecast(), workers);
  const Closeness closeness(axes, around, workers);
  const Shifts shifts(flow, events, workers);
  std::vector<FlowStatistic::Sides> sides(1 + Shifts::kCount, FlowStatistic::Sides::kBoth);
  sides.front() = FlowStatistic::Sides::kUpper;
  const auto measure = [&](const Count* donors, double* out) {
    out[0] = vary ? closeness.of(donors) : 0;
    shifts.of(donors, out + 1);
  };
  draws = draw_sources(events, sides, measure, 2 * static_cast<double>(neighbours),
                       {plan.surrogates, own_seed(plan.seed, flow.question().target)}, workers);
  return estimate;
}

}  // namespace storedinfo
