// The items and ratings of each trial.
#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

#include "r_columns.h"
#include "r_sets.h"
#include "r_workers.h"
#include "sets/order_chances.h"
#include "sets/ratings.h"

using namespace storedinfo;

namespace {

void append_number(double value, std::string& text) {
  if (std::isnan(value)) {
    text += "NA";
  } else if (std::abs(value) < 1e15 && value == std::trunc(value)) {
    text += std::to_string(static_cast<long long>(value));
  } else {
    std::array<char, 32> digits{};
    const int size = std::snprintf(digits.data(), digits.size(), "%.15g", value);
    text.append(digits.data(), static_cast<std::size_t>(size));
  }
}

// Clean items are in lower case, so none can hold this escape already.
void append_escaped(const char* item, std::string& text) {
  for (; *item != '\0'; ++item) {
    if (*item == ',') {
      text += "%2C";
    } else {
      text += *item;
    }
  }
}

}  // namespace

// Each trial's values, which are text or doubles, joined by commas. Trials count from 1.
// [[Rcpp::export(rng = false)]]
SEXP cpp_join_items(SEXP values, const Rcpp::IntegerVector& trial, int trials, bool escape) {
  std::vector<std::string> lists(static_cast<std::size_t>(trials));
  const bool numbers = TYPEOF(values) == REALSXP;
  const R_xlen_t size = trial.size();
  for (R_xlen_t index = 0; index < size; ++index) {
    if (index % 65536 == 65535) Rcpp::checkUserInterrupt();
    std::string& list = lists[static_cast<std::size_t>(trial[index] - 1)];
    if (!list.empty()) list += ", ";
    if (numbers) {
      append_number(REAL_ELT(values, index), list);
    } else if (escape) {
      append_escaped(CHAR(STRING_ELT(values, index)), list);
    } else {
      list += CHAR(STRING_ELT(values, index));
    }
    if (list.size() > INT_MAX) throw storedinfo_error("One trial's items exceed 2 GB of text.");
  }
  Rcpp::CharacterVector joined(trials);
  for (int index = 0; index < trials; ++index) {
    SET_STRING_ELT(joined, index,
                   Rf_mkCharCE(lists[static_cast<std::size_t>(index)].c_str(), CE_UTF8));
  }
  return joined;
}

// Each test owns the next `pool` ratings, its old probes first. A missing rating is the lowest.
// [[Rcpp::export(rng = false)]]
SEXP cpp_rating_measures(SEXP counts, const Rcpp::NumericVector& ratings, SEXP runtime) {
  const double* pool = doubles_in(counts, "pool");
  const double* shown = doubles_in(counts, "shown");
  std::vector<RatingMeasures> measures(length_in(counts, "pool"));
  std::vector<const double*> starts{ratings.begin()};
  for (std::size_t test = 0; test < measures.size(); ++test) {
    starts.push_back(starts.back() + static_cast<std::size_t>(pool[test]));
  }
  const auto copy = [](const double* first, const double* last) {
    std::vector<double> values(first, last);
    for (double& value : values) value = std::isnan(value) ? -kInfinity : value;
    return values;
  };
  Workers workers = workers_from(runtime);
  const double cost = 40 * static_cast<double>(ratings.size());
  workers.run(measures.size(), cost, [&](std::size_t test, std::size_t /*worker*/) {
    const double* foils = starts[test] + static_cast<std::size_t>(shown[test]);
    measures[test] =
        measure_ratings(copy(starts[test], foils), copy(foils, starts[test + 1]), workers);
  });
  return Columns<RatingMeasures>(std::move(measures))
      .number("auc", &RatingMeasures::area)
      .number("rating_bits", &RatingMeasures::bits)
      .list();
}

// Each trial owns the next `sizes` of `places`: its reports' places in the studied list.
// [[Rcpp::export(rng = false)]]
SEXP cpp_kept_pairs(const Rcpp::IntegerVector& places, const Rcpp::IntegerVector& sizes) {
  Rcpp::NumericVector kept(sizes.size());
  const int* first = places.begin();
  for (R_xlen_t trial = 0; trial < sizes.size(); ++trial) {
    if (trial % 1024 == 1023) Rcpp::checkUserInterrupt();
    kept[trial] = kept_pairs(first, first + sizes[trial]);
    first += sizes[trial];
  }
  return kept;
}
