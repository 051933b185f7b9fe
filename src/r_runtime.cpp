#include <Rcpp/Lightest>

#include "support/crew.h"
#include "support/tuned.h"

// [[Rcpp::export(rng = false)]]
void cpp_dismiss_threads() { storedinfo::Crew::dismiss(); }

// Lets tests and benchmarks run the portable kernels. Returns the setting before.
// [[Rcpp::export(rng = false)]]
bool cpp_allow_avx2(bool allowed) { return storedinfo::avx2_allowed.exchange(allowed); }
