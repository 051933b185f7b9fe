#include "resample/source_sampler.h"

#include <numeric>
#include <utility>

namespace storedinfo {
namespace {

// A level is taken to hold still for a tenth of a session, within these numbers of events.
std::size_t steady_windows(std::size_t events) {
  const std::size_t length = std::clamp<std::size_t>(events / 10, 10, 100);
  return std::max<std::size_t>((events + length / 2) / length, 1);
}

}  // namespace

SourceSampler::SourceSampler(const Positions& conditions, std::size_t condition_count,
                             Positions session_ends)
    : session_ends_(std::move(session_ends)),
      condition_ends_(condition_count + 1),
      order_(conditions.size()) {
  for (const Count condition : conditions) ++condition_ends_[condition + 1];
  std::partial_sum(condition_ends_.begin(), condition_ends_.end(), condition_ends_.begin());
  condition_ends_.pop_back();  // They hold the starts, and move to the ends as events are placed.

  std::vector<bool> starts_run(conditions.size());
  Positions last_window(condition_count);
  Count window = 0;
  std::size_t begin = 0;
  for (const std::size_t end : session_ends_) {
    const std::size_t size = end - begin;
    const std::size_t windows = steady_windows(size);
    for (std::size_t i = 0, event = begin; i < windows; ++i) {
      for (++window; event < begin + size * (i + 1) / windows; ++event) {
        const Count place = condition_ends_[conditions[event]]++;
        order_[place] = static_cast<Count>(event);
        starts_run[place] = std::exchange(last_window[conditions[event]], window) != window;
      }
    }
    begin = end;
  }
  for (Count first = 0, next = 1; next <= order_.size(); ++next) {
    if (next < order_.size() && !starts_run[next]) continue;
    if (next - first > 1) runs_.push_back({first, next - first});
    first = next;
  }
}

void SourceSampler::match_finely(const Positions& states) {
  const Positions state = arrange(states);
  const auto before = [&](Count a, Count b) { return state[a] < state[b]; };
  matched_.resize(order_.size());
  std::iota(matched_.begin(), matched_.end(), 0);
  Count* first = matched_.data();
  for (const Count end : condition_ends_) {
    Count* last = matched_.data() + end;
    std::stable_sort(first, last, before);
    while (first != last) {
      Count* next = std::upper_bound(first, last, *first, before);
      matched_runs_.push_back(
          {static_cast<Count>(first - matched_.data()), static_cast<Count>(next - first)});
      first = next;
    }
  }
}

}  // namespace storedinfo
