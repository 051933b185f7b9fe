#pragma once

#include <Rcpp/Lightest>
#include <cstdint>

#include "r_fields.h"
#include "support/workers.h"

namespace storedinfo {

// `runtime` comes from `runtime()` in R and outlives the workers, as an argument of the call.
inline Workers workers_from(SEXP runtime) {
  SEXP report = field(runtime, "report");
  // Work that ends within a second needs no progress bar.
  const auto show_from = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  return Workers(Rf_asInteger(field(runtime, "threads")), [report, show_from](double share_done) {
    Rcpp::checkUserInterrupt();
    if (report != R_NilValue && std::chrono::steady_clock::now() > show_from) {
      Rcpp::Function{report}(share_done);
    }
  });
}

// `seed` comes from `draw_seed()` in R.
inline std::uint64_t seed_from(double seed) { return static_cast<std::uint64_t>(seed); }

}  // namespace storedinfo
