// Reading R's values by name, so that neither side depends on the other's order.
#pragma once

#include <Rcpp/Lightest>
#include <cstring>
#include <initializer_list>
#include <string>
#include <utility>

#include "support/error.h"

namespace storedinfo {

// The element of a list that has this name. Its absence is an error.
inline SEXP field(SEXP list, const char* name) {
  SEXP names = Rf_getAttrib(list, R_NamesSymbol);
  for (R_xlen_t i = 0; i < Rf_xlength(names); ++i) {
    if (std::strcmp(CHAR(STRING_ELT(names, i)), name) == 0) return VECTOR_ELT(list, i);
  }
  throw storedinfo_error(std::string("An argument lacks its field `") + name + "`.");
}

inline double number_field(SEXP list, const char* name) { return Rf_asReal(field(list, name)); }
inline bool flag_field(SEXP list, const char* name) { return Rf_asLogical(field(list, name)) == 1; }

// The kind that a string names, as in `kind_named<Side>(name, {{"left", Side::kLeft}, ...})`.
template <typename Kind>
Kind kind_named(SEXP name, std::initializer_list<std::pair<const char*, Kind>> kinds) {
  const char* text = CHAR(Rf_asChar(name));
  for (const auto& kind : kinds) {
    if (std::strcmp(text, kind.first) == 0) return kind.second;
  }
  throw storedinfo_error(std::string("Unknown kind \"") + text + "\".");
}

}  // namespace storedinfo
