// Checks the core against published values and those that R gives, on a processor that has no R.
// Standard input holds MASS::geyser$waiting.

#include <cmath>
#include <cstdio>
#include <iostream>
#include <iterator>
#include <vector>

#include "events/intervals.h"
#include "medpc/events.h"
#include "medpc/medpc.h"
// After those, whose enumerators GCC would take to shadow its `kNone`.
#include "cross/flow_columns.h"
#include "sequence/lag_profile.h"
#include "sequence/lstor2.h"
#include "sequence/significance.h"
#include "sets/interval.h"
#include "support/random.h"
#include "support/skipped.h"

namespace storedinfo {
namespace {

int checks = 0;
int failures = 0;

void expect(const char* what, double actual, double expected, double tolerance = 0) {
  ++checks;
  if (std::abs(actual - expected) <= tolerance) return;
  ++failures;
  std::printf("%s is %.17g, not %.17g\n", what, actual, expected);
}

Series series_of(const std::vector<double>& values) {
  return {values.data(), nullptr, values.size()};
}

Layout one_session(const std::vector<double>& values) {
  const Positions end{static_cast<Count>(values.size())};
  return {end, end, Within{}};
}

// The listing of Pevey, McDowell and Kessel (1992), and the corrected estimate.
void check_geyser(const std::vector<double>& waiting, Workers& workers) {
  struct Case {
    double low, high;
    std::size_t bins;
    Count lag;
    double info, siginfo, below, above, pairs, plugin, bits;
  };
  const Case cases[] = {
      {40, 110, 5, 1, 0.4772347839, 0.0780298749, 0, 0, 298, 0.4772347839, 0.4528838803},
      {40, 110, 5, 2, 0.2618484796, 0.0624263715, 0, 0, 297, 0.2617964952, 0.2264024170},
      {50.5, 90.5, 4, 1, 0.3580213047, 0.0762843080, 28, 18, 220, 0.3487945240, 0.3261768528}};
  const Layout layout = one_session(waiting);
  for (const Case& known : cases) {
    const BinRule rule{BinRule::Kind::kLinear, known.bins, {known.low, known.high}};
    const Column own(series_of(waiting), layout, rule, workers);
    const Lstor2 listed = lstor2(own.series(), own.binned(), {known.lag}, workers).front();
    expect("info", listed.info, known.info, 1e-9);
    expect("siginfo", listed.siginfo, known.siginfo, 1e-9);
    expect("nlo", listed.below, known.below);
    expect("nhi", listed.above, known.above);
    const Estimate estimate = lag_profile(own, {known.lag}, {}, workers).front();
    expect("pairs", estimate.pairs, known.pairs);
    expect("plugin", estimate.plugin, known.plugin, 1e-9);
    expect("bits", estimate.bits, known.bits, 1e-9);
  }
}

// One map for three sessions, as `stored_information(waiting, 1, 4, session = )` gives it on x86.
void check_sessions(const std::vector<double>& waiting, Workers& workers) {
  const Positions ends{100, 200, 299};
  const Layout layout(ends, ends, Within{});
  const BinRule rule{BinRule::Kind::kQuantile, 4};
  const Column own(series_of(waiting), layout, rule, workers);
  const Estimate found = lag_profile(own, {1}, {}, workers).front();
  expect("the sessions' bits", found.bits, 0.486201582, 1e-6);
  expect("the sessions' correlation", found.correlation, -0.707726455, 1e-6);
}

// Likewise `transfer_entropy(rev(waiting), waiting, history = 2, bins = 4)`, which ranks, regresses
// and matches.
void check_flow(const std::vector<double>& waiting, Workers& workers) {
  const std::vector<double> reversed(waiting.rbegin(), waiting.rend());
  const Layout layout = one_session(waiting);
  const BinRule rule{BinRule::Kind::kClasses, 4};
  const Conditions nothing({}, layout, workers);
  const Pair pair{0, 1};
  const FlowColumns columns({series_of(reversed), series_of(waiting)}, nothing, layout, {pair},
                            rule, FlowOptions{2}, workers);
  const Estimate found = estimate(Flow(columns.terms(pair, 1), workers).question(), workers);
  expect("a flow's bits", found.bits, -0.016854981, 1e-6);
  expect("a flow's plain estimate", found.plugin, 0.079186190, 1e-6);
}

// A cycle of eight noisy values stores 3 bits. It is long enough for threads and quantile edges.
void check_long_cycle(Workers& workers) {
  Random random(1, 0);
  std::vector<double> values(400000);
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = static_cast<double>(i % 8) + random.uniform() / 2;
  }
  const Layout layout = one_session(values);
  const BinRule rule{BinRule::Kind::kQuantile, 8};
  const Column own(series_of(values), layout, rule, workers);
  for (const Estimate& estimate : lag_profile(own, {1, 2, 3, 4, 5, 6, 7}, {}, workers)) {
    expect("a cycle's bits", estimate.bits, 3, 1e-3);
  }
  const NullModel shuffles{NullModel::Kind::kIndependent, kNaN, 19, 1};
  Workers one_thread(1);
  const LagTest alone = test_lags(own, {1}, {}, shuffles, one_thread).front();
  const LagTest shared = test_lags(own, {1}, {}, shuffles, workers).front();
  expect("a cycle's p-value", shared.p_value, 0.05, 1e-12);
  expect("the shuffles' mean on two threads", shared.null_mean, alone.null_mean);
}

// A value on an edge belongs to the bin that starts there. Fused arithmetic could move the edge.
void check_edges(Workers& workers) {
  const auto bin_of = [&](double value, std::size_t bins, double low, double high) {
    const std::vector<double> values = {value, low, high};
    const BinRule rule{BinRule::Kind::kLinear, bins, {low, high}};
    return bin_series(series_of(values), one_session(values), rule, workers).codes.values[0];
  };
  expect("the bin of 1.0", bin_of(1.0, 10, 0.9, 1.1), 5);
  expect("the bin of 33", bin_of(33, 126, 0, 126), 33);
  expect("the bin of 1.13 - 0.88", bin_of(1.13 - 0.88, 4, 0, 1), 1);
}

// Judd and Sutherland (1959): their worked example, the ends of the range, and large pools.
void check_sets() {
  const auto bits = [](double pool, double shown, double reported, double correct) {
    const Design design(pool, shown, reported);
    return solve_mean(design, correct - design.lowest()).nats / kLn2;
  };
  expect("the example", bits(90, 15, 13, 9), 16.22922, 1e-5);
  expect("none correct", bits(90, 15, 15, 0), 4.3280975651, 1e-9);
  expect("ten correct", bits(90, 15, 15, 10), 17.9031754920, 1e-9);
  expect("all correct", bits(90, 15, 15, 15), 55.3460608404, 1e-9);
  expect("chance", bits(90, 15, 15, 2.5), 0, 1e-12);
  expect("a pool of 1e5", bits(1e5, 1000, 1000, 500), 2544.909708, 1e-6);
  expect("a pool of 1e15", bits(1e15, 15, 15, 10), 451.5228756, 1e-6);
  const Design design(90, 15, 13);
  const Interval limits = exact_interval(design, solve_mean(design, 9), 1, 0.025);
  expect("the example's lower limit", limits.lower / kLn2, 4.27790, 1e-4);
  expect("the example's upper limit", limits.upper / kLn2, 31.16497, 1e-4);
}

// From a MED-PC file to intervals, each of which must be exactly the nearest double.
void check_events(Workers& workers) {
  const MedpcFile file = parse_medpc(
      "Subject: Ram\xC3\xB3n\r\nC:\r\n 0: 88.001 113.010 114.100 213.001 0.000\r\n", workers);
  const std::vector<double>& values = file.sessions.front().variables.front().values;
  const EventArrays arrays({values.data(), values.size()}, std::nullopt);
  std::vector<double> seconds(arrays.count());
  std::vector<double> codes(arrays.count());
  decode_events(arrays, {Packing::kTimeDotCode, 1e4, 0.01, false}, kNaN, seconds.data(),
                codes.data(), workers);
  expect("the events", static_cast<double>(arrays.count()), 4);
  expect("a time", seconds.at(1), 1.13);
  expect("a code", codes.at(1), 10);
  std::vector<double> intervals(seconds.size());
  measure_intervals({seconds.data(), false, seconds.size(), {0}},
                    {nullptr, 0.05, kNaN, skipped_value()}, intervals.data(), workers);
  expect("an interval", intervals.at(1), 0.25);
  expect("a bounce's mark", is_skipped(intervals.at(2)) ? 1 : 0, 1);
  expect("the interval after a bounce", intervals.at(3), 1);
}

}  // namespace
}  // namespace storedinfo

int main() try {
  using namespace storedinfo;
  const std::vector<double> waiting(std::istream_iterator<double>(std::cin), {});
  Workers workers(2);
  check_geyser(waiting, workers);
  check_sessions(waiting, workers);
  check_flow(waiting, workers);
  check_long_cycle(workers);
  check_edges(workers);
  check_sets();
  check_events(workers);
  std::printf("%d checks, %d failed\n", checks, failures);
  return failures == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::printf("The check stopped: %s\n", error.what());
  return 1;
}
