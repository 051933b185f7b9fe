// Scores, curves and distributions. Every table arrives checked, with no missing values.
#include "r_sets.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "r_columns.h"
#include "r_workers.h"
#include "sets/interval.h"

using namespace storedinfo;

namespace {

class DesignRows {
 public:
  DesignRows(SEXP table, SEXP runtime)
      : workers_(workers_from(runtime)),
        size_(length_in(table, "pool")),
        trials_(trials_in(table)) {}

  std::size_t size() const { return size_; }
  void checkpoint() { workers_.checkpoint(); }

  // Calls `work(row, design)` for each row. Small rows share a task; large ones may take long.
  template <typename Work>
  void each(double nanoseconds_a_row, Work work) {
    double largest = 0;
    for (std::size_t row = 0; row < size_; ++row) {
      largest = std::max(largest, std::min(trials_.shown[row], trials_.reported[row]));
    }
    // The sums follow the spread of the scores, and double the cost at this many.
    constexpr double kScoresThatDouble = 400;
    constexpr double kCostOfTask = 1e5;
    constexpr double kMostRowsInTask = 64;
    const double cost = nanoseconds_a_row * (1 + std::sqrt(largest / kScoresThatDouble));
    const auto batch =
        static_cast<std::size_t>(std::clamp(kCostOfTask / cost, 1.0, kMostRowsInTask));
    const auto run_batch = [&](std::size_t task, std::size_t /*worker*/) {
      for (std::size_t row = task * batch; row < std::min(size_, (task + 1) * batch); ++row) {
        work(row, trials_.design(row));
      }
    };
    workers_.run((size_ + batch - 1) / batch, cost * static_cast<double>(size_), run_batch);
  }

  // The same, keeping what each call returns.
  template <typename Result, typename Work>
  Columns<Result> collect(double nanoseconds_a_row, Work work) {
    std::vector<Result> results(size_);
    each(nanoseconds_a_row,
         [&](std::size_t row, const Design& design) { results[row] = work(row, design); });
    return Columns<Result>(std::move(results));
  }

 private:
  Workers workers_;
  std::size_t size_;
  Trials trials_;
};

struct Score {
  CurvePoint fit;
  double bias;
  Interval interval;
};

struct Span {
  double first;
  double size;
};

SEXP curve_columns(Columns<CurvePoint> points) {
  return points.number("alpha", &CurvePoint::alpha)
      .number("correct", &CurvePoint::mean)
      .number("nats", &CurvePoint::nats)
      .list();
}

}  // namespace

// [[Rcpp::export(rng = false)]]
SEXP cpp_set_information(SEXP scores, SEXP options, SEXP runtime) {
  DesignRows rows(scores, runtime);
  const double* correct = doubles_in(scores, "correct");
  const double* trials = doubles_in(scores, "trials");
  const Correction correction = correction_in(options);
  const double tail = tail_in(options);
  double most_trials = 1;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (std::isfinite(trials[row])) most_trials = std::max(most_trials, trials[row]);
  }
  const auto score = [&](std::size_t row, const Design& design) {
    const CurvePoint fit = solve_mean(design, correct[row] - design.lowest());
    return Score{fit, bias_correction(design, fit.mean, trials[row], correction),
                 exact_interval(design, fit, trials[row], tail)};
  };
  return rows.collect<Score>(kCostOfInterval * std::sqrt(most_trials), score)
      .number("bits", [](const Score& row) { return (row.fit.nats - row.bias) / kLn2; })
      .number("lower", [](const Score& row) { return row.interval.lower / kLn2; })
      .number("upper", [](const Score& row) { return row.interval.upper / kLn2; })
      .number("uncorrected", [](const Score& row) { return row.fit.nats / kLn2; })
      .number("alpha", [](const Score& row) { return row.fit.alpha; })
      .list();
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_curve_at_alpha(SEXP points, SEXP runtime) {
  const double* alpha = doubles_in(points, "alpha");
  const auto point_at = [alpha](std::size_t row, const Design& design) {
    CurvePoint point = Distribution(design, alpha[row]).point();
    point.mean += design.lowest();
    return point;
  };
  return curve_columns(DesignRows(points, runtime).collect<CurvePoint>(kCostOfPoint, point_at));
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_curve_at_mean(SEXP points, SEXP runtime) {
  const double* correct = doubles_in(points, "correct");
  const auto point_at = [correct](std::size_t row, const Design& design) {
    const CurvePoint point = solve_mean(design, correct[row] - design.lowest());
    return CurvePoint{point.alpha, correct[row], point.nats};
  };
  return curve_columns(DesignRows(points, runtime).collect<CurvePoint>(kCostOfPoint, point_at));
}

// The scores that carry weight in each distribution.
// [[Rcpp::export(rng = false)]]
SEXP cpp_likely_scores(SEXP distributions, SEXP runtime) {
  const double* alpha = doubles_in(distributions, "alpha");
  const auto span_of = [alpha](std::size_t row, const Design& design) {
    const Window window = Distribution(design, alpha[row]).window();
    return Span{design.lowest() + window.first, static_cast<double>(window.probabilities.size())};
  };
  return DesignRows(distributions, runtime)
      .collect<Span>(kCostOfPoint, span_of)
      .number("first", &Span::first)
      .number("size", &Span::size)
      .list();
}

// Each distribution owns `size` of `scores`, from its `offset`.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_score_probabilities(SEXP distributions, const Rcpp::NumericVector& scores,
                                            SEXP runtime) {
  const double* alpha = doubles_in(distributions, "alpha");
  const double* offset = doubles_in(distributions, "offset");
  const double* size = doubles_in(distributions, "size");
  const double* score = scores.begin();
  Rcpp::NumericVector result(scores.size(), NA_REAL);
  double* probability = result.begin();
  DesignRows rows(distributions, runtime);
  const double scores_a_row =
      static_cast<double>(scores.size()) / std::max(1.0, static_cast<double>(rows.size()));
  rows.each(kCostOfPoint + kCostOfProbability * scores_a_row,
            [&](std::size_t row, const Design& design) {
              const Distribution distribution(design, alpha[row]);
              const auto end = static_cast<std::size_t>(offset[row] + size[row]);
              for (auto index = static_cast<std::size_t>(offset[row]); index < end; ++index) {
                if (index % kStepsACheckpoint == 0) rows.checkpoint();
                if (std::isnan(score[index])) continue;
                probability[index] = distribution.probability(score[index] - design.lowest());
              }
            });
  return result;
}
