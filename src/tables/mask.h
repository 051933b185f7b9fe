// The one rule for which values may be taken together: all must lie in one stretch of rows.
#pragma once

#include "binning/codes.h"

namespace storedinfo {

using CodeChunk = std::array<Code, kChunk>;

// A chunk of codes, with a gap in place i wherever positions `begin + i` and `begin + i + span` lie
// in different stretches. It is `source` itself if there is no such place, or else in `buffer`.
inline const Code* mask_breaks(const Codes& codes, std::size_t begin, std::size_t span,
                               const Code* source, std::size_t size, CodeChunk& buffer) {
  const std::size_t stop = begin + size;
  const Positions& ends = codes.layout->stretch_ends;
  auto stretch = std::upper_bound(ends.begin(), ends.end(), begin);
  if (*stretch >= stop + span) return source;
  std::copy_n(source, size, buffer.data());
  for (std::size_t from = begin; from < stop; from = *stretch++) {
    const std::size_t first = std::max<std::size_t>(from + span, *stretch) - span;
    const std::size_t last = std::min<std::size_t>(*stretch, stop);
    if (first < last) std::fill_n(&buffer[first - begin], last - first, codes.gap());
  }
  return buffer.data();
}

}  // namespace storedinfo
