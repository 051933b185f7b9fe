#include "events/responses.h"

#include <algorithm>
#include <cmath>

#include "events/interval_meter.h"

namespace storedinfo {
namespace {

template <typename Clock>
class ResponseWriter {
 public:
  using Time = typename Clock::Time;

  ResponseWriter(const ResponseLog& log, const ResponseColumns& columns, Clock clock)
      : log_(log),
        columns_(columns),
        clock_(clock),
        meter_(clock, log.debounce, columns.missing_time),
        latest_(columns.contexts.size()) {}

  void operator()(std::size_t row, Time time, bool starts_session) {
    if (starts_session) start_session();
    if (!Clock::known(origin_)) origin_ = time;
    const EventKind& kind = log_.kinds[log_.kind_of_row[row] - 1];
    if (kind.interrupts) meter_.interrupt();
    if (kind.context) latest_[*kind.context] = {true, time, responses_};
    if (kind.response && meter_.accept(time)) write(row, time);
  }

 private:
  // The session's last event of one kind.
  struct Latest {
    bool occurred = false;
    Time time = Clock::kUnknown;
    int responses_before = 0;
  };

  void start_session() {
    meter_.start_session();
    std::fill(latest_.begin(), latest_.end(), Latest{});
    origin_ = Clock::kUnknown;
    responses_ = 0;
  }

  double elapsed(Time from, Time to) const {
    const bool known = Clock::known(from) && Clock::known(to);
    return known ? std::abs(clock_.between(from, to)) : columns_.missing_time;
  }

  void write(std::size_t row, Time time) {
    columns_.row[written_] = static_cast<int>(row) + 1;
    columns_.number[written_] = ++responses_;
    columns_.time_in_session[written_] = elapsed(origin_, time);
    columns_.interval[written_] = meter_.interval();
    for (std::size_t context = 0; context < latest_.size(); ++context) {
      const Latest& latest = latest_[context];
      columns_.contexts[context].since[written_] = elapsed(latest.time, time);
      columns_.contexts[context].after[written_] =
          latest.occurred ? responses_ - latest.responses_before : columns_.missing_count;
    }
    ++written_;
  }

  const ResponseLog& log_;
  const ResponseColumns& columns_;
  Clock clock_;
  IntervalMeter<Clock> meter_;
  std::vector<Latest> latest_;
  Time origin_ = Clock::kUnknown;
  int responses_ = 0;
  std::size_t written_ = 0;
};

}  // namespace

std::size_t count_responses(const ResponseLog& log, Workers& workers) {
  const auto is_response = [&](int kind) { return log.kinds[kind - 1].response; };
  if (log.debounce == 0) {
    return std::count_if(log.kind_of_row, log.kind_of_row + log.events.size, is_response);
  }
  return with_clock(log.events, [&](auto clock) {
    IntervalMeter meter(clock, log.debounce, 0);
    std::size_t count = 0;
    walk_log(log.events, clock, workers, [&](std::size_t row, auto time, bool starts_session) {
      if (starts_session) meter.start_session();
      if (is_response(log.kind_of_row[row]) && meter.accept(time)) ++count;
    });
    return count;
  });
}

void tabulate_responses(const ResponseLog& log, const ResponseColumns& columns, Workers& workers) {
  with_clock(log.events, [&](auto clock) {
    walk_log(log.events, clock, workers, ResponseWriter(log, columns, clock));
  });
}

}  // namespace storedinfo
