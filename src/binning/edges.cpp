#include "binning/edges.h"

#include <cmath>

#include "binning/quantiles.h"

namespace storedinfo {
namespace {

using Kind = BinRule::Kind;

std::vector<double> spaced_edges(const Series& series, const BinRule& rule, Workers& workers) {
  const bool logs = rule.kind == Kind::kLog;
  const auto [low, high] = rule.fits_data() ? finite_range(series, workers, logs ? 0 : -kInfinity)
                                            : Range{rule.breaks.front(), rule.breaks.back()};
  if (low > high) return {1, 1};  // Nothing is in range, so any one bin will do.
  if (rule.fits_data() && high - low <= series.clock.slack(high)) return {low, high};

  std::vector<double> edges(rule.bins + 1, low);
  for (std::size_t i = 1; i < rule.bins; ++i) {
    const double share = static_cast<double>(i) / static_cast<double>(rule.bins);
    const double edge =
        logs ? std::pow(low, 1 - share) * std::pow(high, share) : low * (1 - share) + high * share;
    edges[i] = std::clamp(edge, edges[i - 1], high);
  }
  edges.back() = high;
  return edges;
}

}  // namespace

Fit fit_edges(const Series& series, const BinRule& rule, std::uint8_t* room, Workers& workers) {
  if (rule.kind == Kind::kAt) return {rule.breaks};
  if (rule.kind == Kind::kQuantile) return fit_quantiles(series, rule.bins, room, workers);
  if (rule.kind == Kind::kClasses) {
    std::vector<double> edges = class_thresholds(series, rule.bins, workers);
    // `thresholds_of()` takes the slack off again.
    for (double& edge : edges) edge += series.clock.slack(edge);
    edges.insert(edges.begin(), -kInfinity);
    edges.push_back(kInfinity);
    return {std::move(edges)};
  }
  return {spaced_edges(series, rule, workers)};
}

std::vector<double> thresholds_of(std::vector<double> edges, Kind kind, const Clock& clock) {
  const double last = edges.back();
  const double top = std::isinf(last) ? last : std::nextafter(last + clock.slack(last), kInfinity);
  double lowest = kind == Kind::kLog ? std::numeric_limits<double>::denorm_min()
                                     : std::numeric_limits<double>::lowest();
  for (double& edge : edges) {
    constexpr double kPowerRounding = 1e-13;  // A power rounds more than a sum does.
    const double slack = clock.slack(edge) + (kind == Kind::kLog ? kPowerRounding * edge : 0);
    edge = lowest = std::max(lowest, edge - slack);
  }
  edges.back() = top;
  return edges;
}

}  // namespace storedinfo
