#include "cross/event_transfer.h"
#include "cross/trains.h"
#include "r_cross.h"

using namespace storedinfo;  // Rcpp exports must be global.

namespace {

// Roughly what one pair takes for each event of the log, in nanoseconds.
constexpr double kCostOfEvent = 2000;

// One bin of the source's age, in seconds.
struct ResponseRow {
  double shortest = kNaN;
  double longest = kNaN;
  double events = kNaN;
  double expected = kNaN;

  ResponseRow() = default;
  ResponseRow(const AgeResponse& bin, double ticks_a_second)
      : shortest(static_cast<double>(bin.shortest) / ticks_a_second),
        longest(static_cast<double>(bin.longest) / ticks_a_second),
        events(bin.events),
        expected(bin.expected) {}

  double delay() const { return (shortest + longest) / 2; }
  double rate_ratio() const { return events / expected; }
};

struct EventFlowRow : EventEstimate {
  std::vector<ResponseRow> response{};
  ResponseRow clearest{};
  FlowTest test{};
};

EventFlowRow as_row(const EventFlow& flow, double ticks_a_second, bool whole_response) {
  EventFlowRow row{flow};
  double largest = -kInfinity;
  for (const AgeResponse& bin : flow.response) {
    if (whole_response) row.response.emplace_back(bin, ticks_a_second);
    if (bin.gain() > largest) row.clearest = {bin, ticks_a_second};
    largest = std::max(largest, bin.gain());
  }
  return row;
}

// The ages that a clock can show within a range of seconds.
Delays delays_in_ticks(const std::vector<double>& seconds, double ticks_a_second) {
  constexpr double kRounding = 1e-3;  // Of a tick: 0.07 * 100 is not quite 7.
  const auto whole = [](double ticks) {
    return static_cast<Tick>(std::min(ticks, static_cast<double>(kNever)));
  };
  return {whole(std::ceil(seconds[0] * ticks_a_second - kRounding)),
          whole(seconds[1] * ticks_a_second + kRounding)};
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

// `options` holds `given`, `within` and `delays`.
std::vector<GroupFlows<EventFlowRow>> event_flows(SEXP log, SEXP options, const SurrogatePlan& plan,
                                                  bool whole_response, SEXP runtime) {
  Workers workers = workers_from(runtime);
  const std::vector<EventLog> streams = streams_from(log);
  const std::vector<Pair> pairs = pairs_from(log);
  const Positions given = positions_from(field(options, "given"));
  const Within within = within_from(field(options, "within"));
  const auto delays = Rcpp::as<std::vector<double>>(field(options, "delays"));
  std::vector<std::size_t> kinds;
  for (const Count kind : given) kinds.push_back(kind - 1);
  for (const Pair& pair : pairs) kinds.insert(kinds.end(), {pair.from, pair.to});
  const double cost = kCostOfEvent * static_cast<double>(pairs.size());

  std::vector<GroupFlows<EventFlowRow>> groups(streams.size());
  const double work = cost * static_cast<double>(Rf_xlength(field(log, "time")));
  workers.run(streams.size(), streams.size() < 8 ? 0 : work, [&](std::size_t group, std::size_t) {
    const Trains trains = split_into_trains(streams[group], kinds);
    const double rate = trains.ticks_a_second;
    const EventOptions chosen{within, delays_in_ticks(delays, rate), rate};
    const auto one = [&](std::size_t i, const auto& keep) {
      TrainPair pair{&trains.of_kind[pairs[i].from], &trains.of_kind[pairs[i].to], {}};
      for (const Count kind : given) pair.given.push_back(&trains.of_kind[kind - 1]);
      const EventFlow flow = event_flow(pair, chosen, plan, workers);
      keep(i, as_row(flow, rate, whole_response), flow.draws, flow.tested);
    };
    groups[group] = gather_flows<EventFlowRow>(
        pairs.size(), pairs.size(), plan, cost * streams[group].session_ends.back(), workers, one);
  });
  return groups;
}

}  // namespace

// `options` also holds `level`.
// [[Rcpp::export(rng = false)]]
SEXP cpp_event_transfer(SEXP log, SEXP options, SEXP test, SEXP runtime) {
  using Row = EventFlowRow;
  const SurrogatePlan plan = plan_from(test);
  const double quantile = interval_quantile(number_field(options, "level"));
  const auto floored = [](double value) { return value < 0 ? 0 : value; };
  const auto describe = [&](Columns<Row>& columns) {
    columns.number("bits_per_second", &Row::rate)
        .number("bits", [](const Row& row) { return row.rate * row.seconds / row.events; })
        .number("se", &Row::se)
        .number(
            "lower",
            [&](const Row& row) { return floored(row.rate - quantile * row.se - row.leak_bound); })
        .number("upper", [&](const Row& row) { return floored(row.rate + quantile * row.se); })
        .number("delay", [](const Row& row) { return row.clearest.delay(); })
        .number("rate_ratio", [](const Row& row) { return row.clearest.rate_ratio(); })
        .count("events", &Row::events)
        .number("seconds", &Row::seconds)
        .number("leak_bound", &Row::leak_bound)
        .flag("too_few", &Row::too_few);
  };
  return flows_for_r(event_flows(log, options, plan, false, runtime), plan, describe);
}

// The `columns` have a row for each group and pair, and `response` is a list of each one's bins.
// [[Rcpp::export(rng = false)]]
SEXP cpp_event_response(SEXP log, SEXP options, SEXP test, SEXP runtime) {
  using Row = EventFlowRow;
  std::vector<Row> rows;
  for (GroupFlows<Row>& group : event_flows(log, options, plan_from(test), true, runtime)) {
    std::move(group.rows.begin(), group.rows.end(), std::back_inserter(rows));
  }
  Rcpp::List responses(rows.size());
  for (R_xlen_t i = 0; i < responses.size(); ++i) {
    // A pair without a response keeps one row, of missing values.
    if (rows[i].response.empty()) rows[i].response.emplace_back();
    responses[i] = Columns<ResponseRow>(std::move(rows[i].response))
                       .number("delay", &ResponseRow::delay)
                       .count("events", &ResponseRow::events)
                       .number("expected", &ResponseRow::expected)
                       .number("rate_ratio", &ResponseRow::rate_ratio)
                       .number("shortest", &ResponseRow::shortest)
                       .number("longest", &ResponseRow::longest)
                       .list();
  }
  Rcpp::List columns(Columns<Row>(std::move(rows))
                         .flag("too_few", &Row::too_few)
                         .count("reference_events", &Row::reference_events)
                         .list());
  columns.push_back(responses, "response");
  return Rcpp::List::create(Rcpp::Named("columns") = columns);
}
