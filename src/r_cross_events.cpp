#include "cross/event_transfer.h"
#include "cross/trains.h"
#include "r_cross.h"

using namespace storedinfo;  // Rcpp exports must be global.

namespace {

// Rates are in bits a second.
struct EventFlowRow {
  double rate = kNaN;
  double bits = kNaN;  // For each of the target's events.
  double se = kNaN;
  double leak_bound = kNaN;
  double events = 0;
  double seconds = 0;
  double tables = 0;
  FlowTest test{};
};

// Also turns the flow's draws into rates.
EventFlowRow as_rates(EventFlow& flow, double ticks_a_second) {
  const double seconds = flow.ticks / ticks_a_second;
  for (auto* kind : {&flow.draws.shifted, &flow.draws.permuted}) {
    for (FlowStatistic& statistic : *kind) {
      statistic.observed /= seconds;
      for (double& value : statistic.simulated) value /= seconds;
    }
  }
  return {flow.bits / seconds, flow.bits / flow.events,
          flow.se / seconds,   flow.leak_bound / seconds,
          flow.events,         seconds,
          flow.tables};
}

// The streams of a log from `read_event_log()`.
std::vector<EventLog> streams_from(SEXP log) {
  const Positions begins = positions_from(field(log, "begins"));
  const Positions ends = positions_from(field(log, "ends"));
  const Positions sessions = positions_from(field(log, "sessions"));
  std::vector<EventLog> streams;
  auto session = sessions.begin();
  for (std::size_t i = 0; i < begins.size(); ++i) {
    const Count before = begins[i] - 1;
    EventLog stream{
        REAL_RO(field(log, "time")) + before, INTEGER_RO(field(log, "kind")) + before, {}};
    for (++session; session != sessions.end() && *session <= ends[i]; ++session) {
      stream.session_ends.push_back(*session - begins[i]);
    }
    stream.session_ends.push_back(ends[i] - before);
    streams.push_back(std::move(stream));
  }
  return streams;
}

}  // namespace

// `options` holds `given`, `within` and `level`.
// [[Rcpp::export(rng = false)]]
SEXP cpp_event_transfer(SEXP log, SEXP options, SEXP test, SEXP runtime) {
  using Row = EventFlowRow;
  Workers workers = workers_from(runtime);
  const std::vector<EventLog> streams = streams_from(log);
  const std::vector<Pair> pairs = pairs_from(log);
  const Positions given = positions_from(field(options, "given"));
  const Within within = within_from(field(options, "within"));
  const SurrogatePlan plan = plan_from(test);
  std::vector<std::size_t> kinds;
  for (const Count kind : given) kinds.push_back(kind - 1);
  for (const Pair& pair : pairs) kinds.insert(kinds.end(), {pair.from, pair.to});
  const auto cost = static_cast<double>(pairs.size() * (300 + 20 * plan.surrogates));

  std::vector<GroupFlows<Row>> groups(streams.size());
  const double work = cost * static_cast<double>(Rf_xlength(field(log, "time")));
  workers.run(streams.size(), streams.size() < 8 ? 0 : work, [&](std::size_t group, std::size_t) {
    const Trains trains = split_into_trains(streams[group], kinds);
    const auto one = [&](std::size_t i, const auto& keep) {
      TrainPair pair{&trains.of_kind[pairs[i].from], &trains.of_kind[pairs[i].to], {}};
      for (const Count kind : given) pair.given.push_back(&trains.of_kind[kind - 1]);
      EventFlow flow = event_flow(pair, event_strata(pair, within), plan, workers);
      const Row row = as_rates(flow, trains.ticks_a_second);
      keep(i, row, flow.draws, row.rate);
    };
    groups[group] = gather_flows<Row>(pairs.size(), pairs.size(), plan,
                                      cost * streams[group].session_ends.back(), workers, one);
  });

  const double quantile = interval_quantile(number_field(options, "level"));
  const auto floored = [](double value) { return value < 0 ? 0 : value; };
  return flows_for_r(std::move(groups), plan, [&](Columns<Row>& columns) {
    columns.number("bits_per_second", &Row::rate)
        .number("bits", &Row::bits)
        .number("se", &Row::se)
        .number(
            "lower",
            [&](const Row& row) { return floored(row.rate - quantile * row.se - row.leak_bound); })
        .number("upper", [&](const Row& row) { return floored(row.rate + quantile * row.se); })
        .count("events", &Row::events)
        .number("seconds", &Row::seconds)
        .number("leak_bound", &Row::leak_bound)
        .count("tables", &Row::tables);
  });
}
