#include <Rcpp/Lightest>
#include <vector>

#include "r_workers.h"
#include "sequence/chain.h"

// [[Rcpp::export(rng = false)]]
SEXP cpp_draw_chain(SEXP weights, SEXP start, double lag, double size, double seed, SEXP runtime) {
  const storedinfo::Chain chain{Rcpp::as<std::vector<double>>(start),
                                Rcpp::as<std::vector<double>>(weights),
                                static_cast<std::size_t>(lag)};
  Rcpp::IntegerVector states(Rcpp::no_init(static_cast<R_xlen_t>(size)));
  storedinfo::Workers workers = storedinfo::workers_from(runtime);
  draw_chain(chain, storedinfo::seed_from(seed), states.begin(), static_cast<std::size_t>(size),
             workers);
  return states;
}
