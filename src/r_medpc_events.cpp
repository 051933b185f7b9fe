#include <Rcpp/Lightest>
#include <algorithm>
#include <atomic>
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

// Gives a session's codes to R as integers. Returns false if some are fractional or too large.
bool copy_whole_codes(const std::vector<double>& codes, int* whole) {
  for (const double code : codes) {
    const bool fits = std::abs(code) <= INT_MAX && code == static_cast<int>(code);
    if (!fits && !std::isnan(code)) return false;
    *whole++ = fits ? static_cast<int>(code) : NA_INTEGER;
  }
  return true;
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
  Rcpp::NumericVector time(Rcpp::no_init(static_cast<R_xlen_t>(events)));
  Workers workers = workers_from(runtime);
  // begin() returns a stored pointer and calls nothing in R, so threads may use it.
  const auto decode_all = [&](auto keep_codes) {
    constexpr double kNanosecondsPerEvent = 10;
    workers.run(sessions.size(), kNanosecondsPerEvent * static_cast<double>(events),
                [&](std::size_t index, std::size_t /*worker*/) {
                  DecodedSession& session = sessions[index];
                  std::vector<double> own_codes(session.arrays.count());
                  session.decoded =
                      decode_events(session.arrays, rules, NA_REAL, time.begin() + session.offset,
                                    own_codes.data(), workers);
                  keep_codes(own_codes, session.offset);
                });
  };
  // Codes are integers. In the rare case that some are not, all are decoded again as doubles.
  Rcpp::IntegerVector whole_codes(Rcpp::no_init(time.size()));
  std::atomic<bool> whole{true};
  decode_all([&](const std::vector<double>& own_codes, std::size_t offset) {
    if (!copy_whole_codes(own_codes, whole_codes.begin() + offset)) whole = false;
  });
  Rcpp::NumericVector any_codes(whole ? 0 : time.size());
  if (!whole) {
    decode_all([&](const std::vector<double>& own_codes, std::size_t offset) {
      std::copy(own_codes.begin(), own_codes.end(), any_codes.begin() + offset);
    });
  }
  Rcpp::CharacterVector faults(sessions.size());
  std::transform(sessions.begin(), sessions.end(), faults.begin(),
                 [](const DecodedSession& session) { return name_of(session.decoded.fault); });
  Rcpp::List decoded =
      Columns<DecodedSession>(sessions)
          .number("count", [](const auto& session) { return session.arrays.count(); })
          .number("first", [](const auto& session) { return session.arrays.first; })
          .number("slot", [](const auto& session) { return session.decoded.slot; })
          .list();
  decoded["fault"] = faults;
  decoded["time"] = time;
  decoded["code"] = whole ? static_cast<SEXP>(whole_codes) : static_cast<SEXP>(any_codes);
  return decoded;
}
