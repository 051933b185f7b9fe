#include <array>
#include <cmath>

#include "cross/baseline.h"

namespace storedinfo {
namespace {

// Sums of the log rate over one cell of a table: at its events, and over its expected events.
struct LogRates {
  double events = 0;
  double at_events = 0;
  std::array<double, 3> moments{};

  void add(double expected, double log_rate, bool event) {
    events += event ? 1 : 0;
    at_events += event ? log_rate : 0;
    moments[0] += expected;
    moments[1] += expected * log_rate;
    moments[2] += expected * log_rate * log_rate;
  }
};

// The gain from one Newton step in the power, kept from 0 to 1, if each cell keeps its total.
double gain_from_power(const std::vector<LogRates>& cells) {
  double slope = 0;
  double curvature = 0;
  for (const LogRates& cell : cells) {
    if (cell.events == 0) continue;
    const double mean = cell.moments[1] / cell.moments[0];
    slope += cell.at_events - cell.events * mean;
    curvature += cell.events * (cell.moments[2] / cell.moments[0] - mean * mean);
  }
  const double step = curvature > 0 ? std::clamp(slope / curvature, -1.0, 0.0) : 0;
  return step * (slope - step * curvature / 2);
}

}  // namespace

double credit_regained(const Baseline& baseline, const Track& source, std::size_t columns) {
  std::vector<LogRates> rows(baseline.rows);
  std::vector<LogRates> cells(baseline.rows * columns);
  const auto add = [&](Tick end, Tick length, const Piece& row, const Piece& column) {
    const double expected = static_cast<double>(length) * row.rate;
    const double log_rate = std::log(row.rate);
    const bool event = row.event && row.end == end;
    rows[row.state].add(expected, log_rate, event);
    cells[row.state * columns + column.state].add(expected, log_rate, event);
  };
  overlap(baseline.track.data(), source.data(), 0, source.back().end, 0, add);
  return gain_from_power(cells) - gain_from_power(rows);
}

}  // namespace storedinfo
