#include "binning/layout.h"

#include <iterator>
#include <numeric>
#include <utility>

namespace storedinfo {
namespace {

// Strata this short are joined once for all columns, since there can be very many of them.
constexpr double kLeastRows = 16;

Positions join(const Positions& ends, const Positions& sizes, double least_size,
               double enough_size) {
  // Whole numbers make a loop over very many pieces twice as quick.
  const auto least = static_cast<std::size_t>(std::min(least_size, 0x1p40));
  const auto enough = static_cast<std::size_t>(std::min(enough_size, 0x1p40));
  Positions joined;
  std::size_t waiting = 0;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    const bool large = sizes[i] >= least;
    if (large && waiting >= least) joined.push_back(ends[i - 1]);
    waiting += sizes[i];
    if (large || waiting >= enough) {
      joined.push_back(ends[i]);
      waiting = 0;
    }
  }
  if (joined.empty() || waiting >= least) joined.push_back(ends.back());
  joined.back() = ends.back();
  return joined;
}

Positions cut_windows(const Positions& session_ends, std::size_t window) {
  Positions ends;
  std::size_t begin = 0;
  for (const std::size_t end : session_ends) {
    const std::size_t count = std::max<std::size_t>(1, (end - begin + window / 2) / window);
    for (std::size_t i = 1; i <= count; ++i) {
      ends.push_back(static_cast<Count>(begin + (end - begin) * i / count));
    }
    begin = end;
  }
  return ends;
}

}  // namespace

Layout::Layout(Positions stretches, Positions sessions, const Within& within)
    : size(stretches.back()),
      stretch_ends(std::move(stretches)),
      session_ends(std::move(sessions)) {
  if (within.kind == Within::Kind::kWindow) {
    stratum_ends = cut_windows(session_ends, within.window);
    Positions both;
    std::set_union(stretch_ends.begin(), stretch_ends.end(), stratum_ends.begin(),
                   stratum_ends.end(), std::back_inserter(both));
    stretch_ends = std::move(both);
  } else {
    stratum_ends =
        within.kind == Within::Kind::kSession ? session_ends : Positions{session_ends.back()};
  }
  if (stratum_ends.size() > 1) {
    Positions joined =
        join(stratum_ends, rows_of(stratum_ends), kLeastRows, kWellFilled * kLeastAlone);
    if (joined.size() < stratum_ends.size()) unjoined_ends = std::exchange(stratum_ends, joined);
  }
}

// One wide copy serves a short stretch. Going backwards, the next overwrites what spills over.
void Layout::measure_room() {
  if (stretch_ends.size() < 2 + size / kMostRoom) return;
  std::array<std::uint8_t, kMostRoom> countdown{};
  std::iota(countdown.rbegin(), countdown.rend(), 1);
  room_.assign(kPadding + size, kMostRoom);
  std::uint8_t* out = &room_[kPadding];
  for (std::size_t i = stretch_ends.size(); i-- > 0;) {
    const std::size_t end = stretch_ends[i];
    const std::size_t length = std::min(end - begin_of(stretch_ends, i), countdown.size());
    std::copy(countdown.end() - kPadding, countdown.end(), out + end - kPadding);
    if (length > kPadding) std::copy(countdown.end() - length, countdown.end(), out + end - length);
  }
}

Positions rows_of(const Positions& ends) {
  Positions rows(ends.size());
  std::adjacent_difference(ends.begin(), ends.end(), rows.begin());
  return rows;
}

Positions join_small(const Positions& ends, const Positions& sizes, double least, double times) {
  return join(ends, sizes, least, times * least);
}

}  // namespace storedinfo
