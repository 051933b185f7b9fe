// A character vector that repeats each session's label for its events without storing the repeats.
// Written out, six such columns take four times the memory of the events and longer than reading
// them, and R's garbage collector then walks through them again and again.

#include <Rcpp/Lightest>
#include <algorithm>
// This one must follow R's other headers.
#include <R_ext/Altrep.h>

namespace {

R_altrep_class_t repeated_text;

// The first slot holds the labels and where each one's run ends. The second is NULL until R asks
// for the vector's memory.
SEXP labels_of(SEXP text) { return VECTOR_ELT(R_altrep_data1(text), 0); }
SEXP ends_of(SEXP text) { return VECTOR_ELT(R_altrep_data1(text), 1); }

R_xlen_t length_of(SEXP text) {
  SEXP ends = ends_of(text);
  return static_cast<R_xlen_t>(REAL(ends)[Rf_xlength(ends) - 1]);
}

SEXP element_at(SEXP text, R_xlen_t index) {
  SEXP written = R_altrep_data2(text);
  if (written != R_NilValue) return STRING_ELT(written, index);
  SEXP runs = ends_of(text);
  const double* ends = REAL(runs);
  const R_xlen_t count = Rf_xlength(runs);
  const auto position = static_cast<double>(index);
  static R_xlen_t run = 0;  // Elements are mostly read in order, so the last run is tried first.
  if (run >= count || position >= ends[run] || (run > 0 && position < ends[run - 1])) {
    run = std::upper_bound(ends, ends + count, position) - ends;
  }
  return STRING_ELT(labels_of(text), run);
}

SEXP write_out(SEXP text) {
  if (R_altrep_data2(text) == R_NilValue) {
    SEXP written = PROTECT(Rf_allocVector(STRSXP, length_of(text)));
    SEXP ends = ends_of(text);
    for (R_xlen_t run = 0, index = 0; run < Rf_xlength(ends); ++run) {
      SEXP label = STRING_ELT(labels_of(text), run);
      const auto end = static_cast<R_xlen_t>(REAL(ends)[run]);
      for (; index < end; ++index) SET_STRING_ELT(written, index, label);
    }
    R_set_altrep_data2(text, written);
    UNPROTECT(1);
  }
  return R_altrep_data2(text);
}

void* memory_of(SEXP text, Rboolean /*writeable*/) {
  return const_cast<SEXP*>(STRING_PTR_RO(write_out(text)));
}

void set_element(SEXP text, R_xlen_t index, SEXP value) {
  PROTECT(value);
  SET_STRING_ELT(write_out(text), index, value);
  UNPROTECT(1);
}

}  // namespace

// [[Rcpp::init]]
void register_repeated_text(DllInfo* library) {
  repeated_text = R_make_altstring_class("repeated_text", "storedinfo", library);
  R_set_altrep_Length_method(repeated_text, length_of);
  R_set_altvec_Dataptr_method(repeated_text, memory_of);
  R_set_altstring_Elt_method(repeated_text, element_at);
  R_set_altstring_Set_elt_method(repeated_text, set_element);
}

// `runs` is a list: a character vector that is not empty, and its runs' ends as doubles.
// [[Rcpp::export(rng = false)]]
SEXP cpp_repeat_text(SEXP runs) { return R_new_altrep(repeated_text, runs, R_NilValue); }
