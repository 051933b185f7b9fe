// libFuzzer's entry point: any bytes give sessions or a damaged line, and any array decodes safely.

#include "medpc/medpc.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <vector>

#include "medpc/events.h"

namespace storedinfo {
namespace {

void require(bool condition) {
  if (!condition) std::abort();
}

Array array_of(const Variable& variable) {
  return {variable.values.data(), variable.values.size()};
}

void decode(const EventArrays& arrays, const Coding& coding, Workers& workers) {
  std::vector<double> seconds(arrays.count());
  std::vector<double> codes(arrays.count());
  const Decoded decoded = decode_events(arrays, coding, NAN, seconds.data(), codes.data(), workers);
  if (decoded.fault != EventFault::kNone) return;
  const auto unrecorded = [](double time) { return std::isnan(time); };
  seconds.erase(std::remove_if(seconds.begin(), seconds.end(), unrecorded), seconds.end());
  require(std::is_sorted(seconds.begin(), seconds.end()));
  require(seconds.empty() || (seconds.front() >= 0 && std::isfinite(seconds.back())));
}

void decode_every_way(const Session& session, Workers& workers) {
  require(!session.variables.empty() && session.variables.size() <= kLetters);
  for (const Variable& variable : session.variables) {
    const bool deltas = variable.letter % 2 == 0;
    for (const Packing packing :
         {Packing::kNone, Packing::kTimeDotCode, Packing::kTimeThenCode, Packing::kCodeThenTime}) {
      decode({array_of(variable), std::nullopt}, {packing, 1e4, 0.01, deltas}, workers);
    }
    decode({array_of(variable), std::nullopt}, {Packing::kTimeDotCode, 1e4, 1, deltas, 1, 4},
           workers);
    decode({array_of(variable), array_of(session.variables.back())},
           {Packing::kNone, 1e4, 60, deltas}, workers);
  }
}

}  // namespace
}  // namespace storedinfo

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  storedinfo::Workers workers(1);
  try {
    const storedinfo::MedpcFile file =
        storedinfo::parse_medpc({reinterpret_cast<const char*>(bytes), size}, workers);
    storedinfo::require(!file.sessions.empty());
    for (const storedinfo::Session& session : file.sessions) {
      storedinfo::decode_every_way(session, workers);
    }
  } catch (const storedinfo::DamagedLine& line) {
    storedinfo::require(line.number >= 1 && line.number <= size + 1);
  }
  return 0;
}
