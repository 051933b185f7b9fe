#include <Rcpp/Lightest>

#include "support/tuned.h"

// Lets tests and benchmarks run the portable kernels. Returns the setting before.
// [[Rcpp::export(rng = false)]]
bool cpp_allow_avx2(bool allowed) { return storedinfo::avx2_allowed.exchange(allowed); }
