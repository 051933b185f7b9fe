#include "cross/flow_columns.h"

#include <cmath>

#include "estimate/history_length.h"

namespace storedinfo {
namespace {

// With fewer, equal lengths are no sign of trials, and a mean course is mostly one trial's noise.
constexpr std::size_t kFewestTrials = 8;

// Roughly what one value takes, in nanoseconds.
constexpr double kCostOfSymbol = 0.2;
constexpr double kCostOfBinning = 2;
constexpr double kCostOfScore = 10;

bool look_like_trials(const Layout& layout) {
  const Positions& ends = layout.session_ends;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    if (ends[i] != (i + 1) * ends.front()) return false;
  }
  return ends.size() >= kFewestTrials;
}

// Calls `visit(row, its place in its trial)` on every row.
template <typename Visit>
void each_place(const Layout& layout, Visit visit) {
  std::size_t row = 0;
  for (const Count end : layout.session_ends) {
    for (std::size_t place = 0; row < end; ++row) visit(row, place++);
  }
}

Scores mean_course(const float* scores, const Layout& layout) {
  std::vector<double> sums;
  std::vector<double> counts;
  each_place(layout, [&](std::size_t row, std::size_t place) {
    if (place == sums.size()) {
      sums.push_back(0);
      counts.push_back(0);
    }
    if (std::isnan(scores[row])) return;
    sums[place] += scores[row];
    ++counts[place];
  });
  Scores course = allocate<float>(layout.size);
  each_place(layout, [&](std::size_t row, std::size_t place) {
    course[row] = static_cast<float>(sums[place] / counts[place]);
  });
  return course;
}

bool follows_exactly(const float* scores, const float* course, std::size_t size) {
  for (std::size_t row = 0; row < size; ++row) {
    if (!std::isnan(scores[row]) && scores[row] != course[row]) return false;
  }
  return true;
}

}  // namespace

std::vector<std::optional<Column>> pair_columns(const std::vector<Series>& series,
                                                const Layout& layout,
                                                const std::vector<Pair>& pairs, const BinRule& rule,
                                                Workers& workers) {
  std::vector<bool> used(series.size());
  for (const Pair& pair : pairs) used[pair.from] = used[pair.to] = true;
  double cost = 0;
  for (const Series& column : series) {
    cost +=
        static_cast<double>(layout.size) * (column.symbols > 0 ? kCostOfSymbol : kCostOfBinning);
  }
  std::vector<std::optional<Column>> columns(series.size());
  workers.run(series.size(), cost, [&](std::size_t i, std::size_t /*worker*/) {
    if (used[i]) columns[i].emplace(series[i], layout, rule, workers);
  });
  return columns;
}

FlowColumns::FlowColumns(const std::vector<Series>& series, const Conditions& given,
                         const Layout& layout, const std::vector<Pair>& pairs, const BinRule& rule,
                         const FlowOptions& options, Workers& workers)
    : given_(given),
      options_(options),
      aligned_(options.aligned ? *options.aligned && layout.session_ends.size() > 1
                               : look_like_trials(layout)),
      columns_(pair_columns(series, layout, pairs, rule, workers)),
      histories_(series.size(), std::max<Count>(options.history, 1)),
      courses_(series.size()),
      repeats_(series.size()) {
  std::vector<bool> is_target(series.size());
  for (const Pair& pair : pairs) is_target[pair.to] = true;
  const auto needs_scores = [&](std::size_t i) {
    return columns_[i] &&
           (columns_[i]->measured() || aligned_ || (is_target[i] && given.need_forecast()));
  };
  double cost = 0;
  for (std::size_t i = 0; i < series.size(); ++i) {
    cost += needs_scores(i) ? kCostOfScore * static_cast<double>(layout.size) : 0;
  }
  if (cost == 0) return;
  workers.run(series.size(), cost, [&](std::size_t i, std::size_t /*worker*/) {
    if (!needs_scores(i)) return;
    Column& column = *columns_[i];
    column.rank(workers);
    if (is_target[i] && options.history == 0 && column.measured()) {
      histories_[i] =
          static_cast<Count>(history_length(column.scores(), layout, options.longest_chosen));
    }
    if (!aligned_) return;
    courses_[i] = mean_course(column.scores(), layout);
    const bool same = follows_exactly(column.scores(), courses_[i].get(), layout.size);
    repeats_[i] = same && column.codes().bins > 1 ? 1 : 0;
  });
}

FlowTerms FlowColumns::terms(const Pair& pair, Count lag) const {
  FlowTerms asked{&*columns_[pair.from],
                  lag,
                  lag + options_.source_history - 1,
                  &*columns_[pair.to],
                  histories_[pair.to],
                  given_.known(),
                  options_.history == 0};
  if (aligned_) {
    asked.given.measurements.push_back({courses_[pair.to].get(), 0});
    for (Count back = asked.first_back; back <= asked.last_back; ++back) {
      asked.given.measurements.push_back({courses_[pair.from].get(), back});
    }
  }
  return asked;
}

}  // namespace storedinfo
