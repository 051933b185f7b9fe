// The items and ratings of each trial.
#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <cstdio>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "r_columns.h"
#include "r_sets.h"
#include "r_workers.h"
#include "sets/list_match.h"
#include "sets/order_chances.h"
#include "sets/ratings.h"

using namespace storedinfo;

namespace {

bool is_checkpoint(R_xlen_t step) {
  return (static_cast<std::size_t>(step) + 1) % kStepsACheckpoint == 0;
}

void append_number(double value, std::string& text) {
  constexpr double kLargestWrittenOut = 1e15;  // Where "%.15g" turns to an exponent.
  if (std::isnan(value)) {
    text += "NA";
  } else if (std::abs(value) < kLargestWrittenOut && value == std::trunc(value)) {
    text += std::to_string(static_cast<long long>(value));
  } else {
    std::array<char, 32> digits{};
    const int size = std::snprintf(digits.data(), digits.size(), "%.15g", value);
    text.append(digits.data(), static_cast<std::size_t>(size));
  }
}

// Clean items are in lower case, so none can hold this escape already.
void append_escaped(std::string_view item, std::string& text) {
  for (std::size_t comma = item.find(','); comma != std::string_view::npos;
       comma = item.find(',')) {
    text.append(item.substr(0, comma)).append("%2C");
    item.remove_prefix(comma + 1);
  }
  text.append(item);
}

}  // namespace

// Joins the next `sizes` of `values`, which are text or doubles, with commas for each trial.
// [[Rcpp::export(rng = false)]]
SEXP cpp_join_items(SEXP values, const Rcpp::IntegerVector& sizes, bool escape) {
  const double* numbers = TYPEOF(values) == REALSXP ? REAL(values) : nullptr;
  const SEXP* items = numbers == nullptr ? STRING_PTR_RO(values) : nullptr;
  Rcpp::CharacterVector joined(sizes.size());
  std::string text;
  R_xlen_t next = 0;
  for (R_xlen_t trial = 0; trial < joined.size(); ++trial) {
    text.clear();
    for (int place = 0; place < sizes[trial]; ++place, ++next) {
      if (is_checkpoint(next)) Rcpp::checkUserInterrupt();
      if (place > 0) text.append(", ");
      if (numbers != nullptr) {
        append_number(numbers[next], text);
      } else if (escape) {
        append_escaped(CHAR(items[next]), text);
      } else {
        text.append(CHAR(items[next]));
      }
      if (text.size() > INT_MAX) throw storedinfo_error("One trial's items exceed 2 GB of text.");
    }
    if (!text.empty()) SET_STRING_ELT(joined, trial, Rf_mkCharCE(text.c_str(), CE_UTF8));
  }
  return joined;
}

// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector cpp_match_in_lists(SEXP sought, SEXP lists, int distinct) {
  const auto items_in = [](SEXP table) {
    return ListedItems{integers_in(table, "owner"), integers_in(table, "code"),
                       length_in(table, "owner")};
  };
  const std::vector<int> rows =
      match_in_lists(items_in(sought), items_in(lists), static_cast<std::size_t>(distinct));
  Rcpp::IntegerVector found(rows.begin(), rows.end());
  std::replace(found.begin(), found.end(), 0, NA_INTEGER);
  return found;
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
  const double cost = kCostOfRating * static_cast<double>(ratings.size());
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
    if (is_checkpoint(trial)) Rcpp::checkUserInterrupt();
    kept[trial] = kept_pairs(first, first + sizes[trial]);
    first += sizes[trial];
  }
  return kept;
}
