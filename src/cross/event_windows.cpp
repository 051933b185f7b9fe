#include "cross/event_windows.h"

#include <cmath>
#include <numeric>

#include "support/error.h"

namespace storedinfo {
namespace {

// With fewer of the source's events, a window's level would absorb the response to them.
constexpr double kSourcesInWindow = 5;

// A model takes up to about a kilobyte for each event of its trains, so a part holds about this
// many. It must still hold enough of the target's to fit, however frequent the other trains are.
constexpr std::size_t kEventsInPart = 100000;
constexpr std::size_t kFewestTargetsInPart = 500;
constexpr std::size_t kMostGivenInPart = 1000 * kFewestTargetsInPart;

// A window's number must fit a factor's state.
constexpr std::size_t kMostWindowsInPart = 65536;

std::size_t count_in(const Train& train, const Window& window) {
  const Tick* last = train.end(window.session);
  const Tick* first = std::upper_bound(train.begin(window.session), last, window.begin);
  return static_cast<std::size_t>(std::upper_bound(first, last, window.end) - first);
}

std::size_t count_given(const TrainPair& pair, const Window& window) {
  std::size_t events = 0;
  for (const Train* train : pair.given) events += count_in(*train, window);
  return events;
}

Tick median_interval(const Tick* first, const Tick* last) {
  if (last - first < 2) return 0;
  std::vector<Tick> intervals(last - first);
  std::adjacent_difference(first, last, intervals.begin());
  const auto middle = intervals.begin() + (last - first) / 2;
  std::nth_element(intervals.begin() + 1, middle, intervals.end());
  return *middle;
}

void add_windows(const TrainPair& pair, Count session, double each, Watched& watched) {
  const Tick* first = pair.target->begin(session);
  if (first == pair.target->end(session)) return;
  const Tick* last = pair.target->end(session);
  Tick end = last[-1];
  const auto extend = [&](const Train* train) {
    if (train->begin(session) != train->end(session)) end = std::max(end, train->end(session)[-1]);
  };
  extend(pair.source);
  for (const Train* train : pair.given) extend(train);
  watched.events += static_cast<double>(last - first - 1);
  watched.ticks += static_cast<double>(end - *first);

  // A session's true end is unknown. Stopping at its last event would put an event at the end of
  // every trial, and stopping just before would put a gap there in a regular train. Either would
  // pass for a response to a stimulus that comes at a fixed time.
  end -= 1 + median_interval(first, last) / 2;
  if (end <= *first) return;
  const auto events = static_cast<std::size_t>(std::upper_bound(first, last, end) - first) - 1;

  const auto sources =
      static_cast<double>(count_in(*pair.source, {session, *first, end, first, 0}));
  const double wanted = std::min(static_cast<double>(events) / each, sources / kSourcesInWindow);
  const auto count = static_cast<std::size_t>(std::max(1.0, std::round(wanted)));
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t from = events * i / count;
    const std::size_t to = events * (i + 1) / count;
    watched.windows.push_back({session, first[from], i + 1 < count ? first[to] : end,
                               first + from + 1, static_cast<Count>(to - from)});
  }
}

}  // namespace

Watched cut_into_windows(const TrainPair& pair, double events) {
  Watched watched;
  for (Count session = 0; session + 1 < pair.target->session_starts.size(); ++session) {
    add_windows(pair, session, events, watched);
  }
  return watched;
}

std::vector<Windows> cut_into_parts(const TrainPair& pair, const Windows& windows) {
  std::vector<Windows> parts(1);
  std::size_t targets_left = count_events(windows);
  std::size_t targets = 0;
  std::size_t sources = 0;
  std::size_t given = 0;
  for (const Window& window : windows) {
    const bool full = targets + sources + given >= kEventsInPart &&
                      std::min(targets, targets_left) >= kFewestTargetsInPart;
    if (full || parts.back().size() == kMostWindowsInPart) {
      parts.emplace_back();
      targets = sources = given = 0;
    }
    parts.back().push_back(window);
    targets_left -= window.size;
    targets += window.size;
    sources += count_in(*pair.source, window);
    given += count_given(pair, window);
    if (given > std::max(kMostGivenInPart, targets)) {
      throw storedinfo_error(
          "The events in `given` may be at most 1,000 times as frequent as those in `to`.");
    }
  }
  return parts;
}

}  // namespace storedinfo
