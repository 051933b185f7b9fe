#include <Rcpp/Lightest>
#include <cstring>

#include "binning/encoder.h"

using namespace storedinfo;  // Rcpp exports must be global.

// Whether a factor's levels can serve as its symbols just as they are: all occur, and they are
// either all whole numbers or all plain words. R's own checks take longer than a whole analysis.
// [[Rcpp::export(rng = false)]]
bool cpp_has_plain_levels(SEXP factor) {
  SEXP levels = Rf_getAttrib(factor, R_LevelsSymbol);
  const auto count = static_cast<std::size_t>(Rf_xlength(levels));
  if (TYPEOF(levels) != STRSXP || TYPEOF(factor) != INTSXP || count < 2 || count > kMostBins) {
    return false;
  }
  constexpr const char* kDigits = "0123456789";
  constexpr const char* kWord = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  std::size_t numbers = 0;
  std::size_t words = 0;
  for (R_xlen_t i = 0; i < Rf_xlength(levels); ++i) {
    const char* label = CHAR(STRING_ELT(levels, i));
    const std::size_t length = std::strlen(label);
    if (STRING_ELT(levels, i) == NA_STRING || length == 0) return false;
    numbers += std::strspn(label, kDigits) == length ? 1 : 0;
    words += std::strspn(label, "0123456789_") == 0 && std::strspn(label, kWord) == length ? 1 : 0;
  }
  const Series series{nullptr, INTEGER_RO(factor), static_cast<std::size_t>(Rf_xlength(factor)),
                      count};
  return (numbers == count || words == count) && symbols_used(series).size() == count;
}
