#include "clock/ticks.h"

namespace storedinfo {

Ticks::Ticks(const Series& recorded, const Positions& /*session_ends*/, Workers& /*workers*/)
    : series_(recorded) {
  if (recorded.symbols > 0) return;
  series_.clock = find_clock(recorded);
  if (!series_.clock.snaps()) return;
  moved_.resize(recorded.size);
  for (std::size_t i = 0; i < recorded.size; ++i) moved_[i] = series_.clock.snap(recorded[i]);
  series_.reals = moved_.data();
  series_.integers = nullptr;
  series_.clock.noise = 0;
}

}  // namespace storedinfo
