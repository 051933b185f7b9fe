#include "cross/event_strata.h"

#include <cmath>

#include "support/error.h"

namespace storedinfo {
namespace {

// A rate is taken to hold still for a sixteenth of a session, within these numbers of events.
constexpr double kWindowsInSession = 16;
constexpr double kShortestWindow = 8;
constexpr double kLongestWindow = 100;

// A stratum's tracks are load.target in memory, so it ends once all its trains have this many
// events.
constexpr std::size_t kFullStratum = 65536;
constexpr std::size_t kMostGivenInStratum = 500000;

// The effect of a given train takes many more events to fit than the target's own rhythm.
constexpr std::size_t kFewestWithGiven = 500;

void add_windows(const TrainPair& pair, Count session, double length, Windows& windows) {
  const Tick* first = pair.target->begin(session);
  if (first == pair.target->end(session)) return;
  const auto events = static_cast<std::size_t>(pair.target->end(session) - first) - 1;
  Tick end = first[events];
  const auto extend = [&](const Train* train) {
    if (train->begin(session) != train->end(session))
      end = std::max(end, *(train->end(session) - 1));
  };
  extend(pair.source);
  for (const Train* train : pair.given) extend(train);
  if (end == *first) return;

  const auto total = static_cast<double>(events);
  const double each =
      std::clamp(std::min(total / kWindowsInSession, length), kShortestWindow, kLongestWindow);
  const auto count = static_cast<std::size_t>(std::max(1.0, std::round(total / each)));
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t from = events * i / count;
    const std::size_t to = events * (i + 1) / count;
    windows.push_back({session, first[from], i + 1 < count ? first[to] : end, first + from + 1,
                       static_cast<Count>(to - from)});
  }
}

std::size_t count_in(const Train& train, const Window& window) {
  const Tick* last = train.end(window.session);
  const Tick* first = std::upper_bound(train.begin(window.session), last, window.begin);
  return static_cast<std::size_t>(std::upper_bound(first, last, window.end) - first);
}

// The events that a stratum holds so far.
struct Load {
  std::size_t target = 0;
  std::size_t source = 0;
  std::size_t given = 0;

  void add(const TrainPair& pair, const Window& window) {
    target += window.size;
    source += count_in(*pair.source, window);
    for (const Train* train : pair.given) given += count_in(*train, window);
    if (given > kMostGivenInStratum) {
      throw storedinfo_error(
          "The events in `given` may be at most 1,000 times as frequent as those in `to`.");
    }
  }
};

}  // namespace

std::vector<Windows> event_strata(const TrainPair& pair, const Within& within) {
  const bool pooled = within.kind == Within::Kind::kRecord;
  const double length =
      within.kind == Within::Kind::kWindow ? static_cast<double>(within.window) : kInfinity;
  const std::size_t fewest = pair.given.empty() ? kFewestEvents : kFewestWithGiven;
  std::vector<Windows> strata;
  Load load;
  Windows windows;
  for (Count session = 0; session + 1 < pair.target->session_starts.size(); ++session) {
    windows.clear();
    add_windows(pair, session, length, windows);
    const auto parts = static_cast<std::size_t>(
        std::max(1.0, std::round(static_cast<double>(count_events(windows)) / length)));
    for (std::size_t i = 0; i < windows.size(); ++i) {
      const bool starts_part = i * parts % windows.size() < parts;
      const bool due =
          (starts_part && !pooled) || load.target + load.source + load.given >= kFullStratum;
      if (strata.empty() || (due && load.target >= fewest)) {
        strata.emplace_back();
        load = {};
      }
      strata.back().push_back(windows[i]);
      load.add(pair, windows[i]);
    }
  }
  if (strata.size() > 1 && load.target < fewest) {
    Windows& before = strata[strata.size() - 2];
    before.insert(before.end(), strata.back().begin(), strata.back().end());
    strata.pop_back();
  }
  return strata;
}

}  // namespace storedinfo
