#include "binning/layout.h"

#include <iterator>
#include <utility>

namespace storedinfo {

Positions cut_by_both(const Positions& ends, const Positions& other_ends) {
  Positions both;
  std::set_union(ends.begin(), ends.end(), other_ends.begin(), other_ends.end(),
                 std::back_inserter(both));
  both.erase(std::unique(both.begin(), both.end()), both.end());
  return both;
}

Positions cut_windows(const Positions& ends, std::size_t window) {
  Positions cuts;
  std::size_t begin = 0;
  for (const std::size_t end : ends) {
    const std::size_t count = std::max<std::size_t>(1, (end - begin + window / 2) / window);
    for (std::size_t i = 1; i <= count; ++i) {
      cuts.push_back(static_cast<Count>(begin + (end - begin) * i / count));
    }
    begin = end;
  }
  return cuts;
}

Layout::Layout(Positions stretches, Positions sessions, const Within& within)
    : size(stretches.back()),
      stretch_ends(std::move(stretches)),
      session_ends(std::move(sessions)) {
  if (within.kind == Within::Kind::kWindow) {
    stratum_ends = cut_windows(session_ends, within.window);
    stretch_ends = cut_by_both(stretch_ends, stratum_ends);
  } else {
    stratum_ends =
        within.kind == Within::Kind::kSession ? session_ends : Positions{session_ends.back()};
  }
}

}  // namespace storedinfo
