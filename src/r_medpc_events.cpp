#include <Rcpp/Lightest>
#include <algorithm>
#include <climits>
#include <cmath>
#include <optional>
#include <vector>

#include "medpc/events.h"
#include "r_columns.h"
#include "r_fields.h"
#include "r_workers.h"

namespace storedinfo {
namespace {

Array array_at(SEXP arrays, R_xlen_t index) {
  SEXP array = VECTOR_ELT(arrays, index);
  return {REAL_RO(array), static_cast<std::size_t>(Rf_xlength(array))};
}

Coding coding_from(SEXP coding) {
  return {kind_named<Packing>(field(coding, "packing"), {{"none", Packing::kNone},
                                                         {"time.code", Packing::kTimeDotCode},
                                                         {"time*m+code", Packing::kTimeThenCode},
                                                         {"code*m+time", Packing::kCodeThenTime}}),
          number_field(coding, "multiplier"),
          number_field(coding, "unit"),
          flag_field(coding, "deltas"),
          static_cast<std::size_t>(number_field(coding, "time_decimals")),
          static_cast<std::size_t>(number_field(coding, "code_digits"))};
}

const char* name_of(EventFault fault) {
  switch (fault) {
    case EventFault::kUnpaired:
      return "unpaired";
    case EventFault::kNotATime:
      return "not a time";
    case EventFault::kNotACode:
      return "not a code";
    case EventFault::kBackwards:
      return "backwards";
    case EventFault::kBackwardsAcrossCodes:
      return "backwards across codes";
    case EventFault::kNone:
      break;
  }
  return "none";
}

// Codes are integers, unless some are fractional or too large.
SEXP codes_for_r(const Rcpp::NumericVector& codes) {
  const bool whole = std::all_of(codes.begin(), codes.end(), [](double code) {
    return std::isnan(code) || (std::abs(code) <= INT_MAX && code == static_cast<int>(code));
  });
  return whole ? Rf_coerceVector(codes, INTSXP) : static_cast<SEXP>(codes);
}

struct DecodedSession {
  EventArrays arrays;
  std::size_t offset;  // Of its first event, among all sessions' events.
  Decoded decoded;
};

}  // namespace
}  // namespace storedinfo

// `times` is a list of double vectors, one a session. So is `codes`, unless it is NULL.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_decode_events(SEXP times, SEXP codes, SEXP coding, SEXP runtime) {
  using namespace storedinfo;
  std::vector<DecodedSession> sessions;
  std::size_t events = 0;
  for (R_xlen_t index = 0; index < Rf_xlength(times); ++index) {
    const EventArrays arrays(array_at(times, index), codes == R_NilValue
                                                         ? std::nullopt
                                                         : std::optional(array_at(codes, index)));
    sessions.push_back({arrays, events, {}});
    events += arrays.count();
  }
  const Coding rules = coding_from(coding);
  Rcpp::NumericVector time(static_cast<R_xlen_t>(events));
  Rcpp::NumericVector code(time.size());
  constexpr double kNanosecondsPerEvent = 10;
  Workers workers = workers_from(runtime);
  // begin() returns a stored pointer and calls nothing in R, so threads may use it.
  workers.run(sessions.size(), kNanosecondsPerEvent * static_cast<double>(events),
              [&](std::size_t index, std::size_t /*worker*/) {
                DecodedSession& session = sessions[index];
                session.decoded =
                    decode_events(session.arrays, rules, NA_REAL, time.begin() + session.offset,
                                  code.begin() + session.offset, workers);
              });
  Rcpp::CharacterVector faults(sessions.size());
  std::transform(sessions.begin(), sessions.end(), faults.begin(),
                 [](const DecodedSession& session) { return name_of(session.decoded.fault); });
  Rcpp::List decoded = Columns<DecodedSession>(sessions)
                           .number("count", [](const auto& session) { return session.arrays.count(); })
                           .number("first", [](const auto& session) { return session.arrays.first; })
                           .number("slot", [](const auto& session) { return session.decoded.slot; })
                           .list();
  decoded["fault"] = faults;
  decoded["time"] = time;
  decoded["code"] = Rcpp::RObject(codes_for_r(code));
  return decoded;
}
