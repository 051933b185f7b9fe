#include "medpc/numerals.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iterator>
#include <string>

namespace storedinfo {

// The mark goes into the exponent, because strtod() expects the locale's own.
std::optional<Numeral> read_unusual_numeral(std::string_view text, Numeral numeral) {
  constexpr std::size_t kLongest = 400;
  const std::size_t end_of_digits = numeral.length;
  const std::string_view word = text.substr(0, text.find_first_of(" \t", end_of_digits));
  if (word.size() > kLongest) return std::nullopt;
  const double sign = starts_with(word, "-") ? -1 : 1;
  numeral.length = word.size();
  numeral.plain = end_of_digits == word.size();
  std::string digits;
  std::copy_if(word.begin(), word.begin() + end_of_digits, std::back_inserter(digits), is_digit);
  std::string_view rest = word.substr(end_of_digits);
  if (digits.empty()) {
    if (rest.size() != 3 || numeral.mark != 0) return std::nullopt;
    if (!starts_with(rest, "nan") && !starts_with(rest, "inf")) return std::nullopt;
    numeral.value = sign * std::strtod(std::string(rest).c_str(), nullptr);
    return numeral;
  }
  long exponent = 0;
  if (!rest.empty()) {
    const std::size_t first = rest.size() > 1 && (rest[1] == '-' || rest[1] == '+') ? 2 : 1;
    if (!starts_with(rest, "e") || rest.size() == first || rest.size() > first + 4 ||
        !std::all_of(rest.begin() + first, rest.end(), is_digit)) {
      return std::nullopt;
    }
    exponent = std::stol(std::string(rest.substr(1)));
  }
  digits += 'e' + std::to_string(exponent - static_cast<long>(numeral.decimals));
  numeral.value = sign * std::strtod(digits.c_str(), nullptr);
  if (std::isinf(numeral.value)) return std::nullopt;
  return numeral;
}

// A large value may give up decimals to fit its field, and a file whose spaces were squeezed has
// fields of any width. So a value is cut short only if it breaks a pattern that has held so far.
bool PrintFormat::is_cut_short(const Numeral& numeral, std::size_t padding) const {
  if (seen_ < 2 || !numeral.plain || padding + numeral.length >= width_) return false;
  const bool fewer_decimals = numeral.decimals < decimals_;
  if (padded_) return one_precision_ && decimals_ > 0 ? fewer_decimals : one_width_;
  return fewer_decimals && decimals_ >= 3 && (one_width_ || one_precision_);
}

}  // namespace storedinfo
