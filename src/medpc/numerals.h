#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "binning/decimals.h"
#include "medpc/text.h"

namespace storedinfo {

// A number as a file printed it.
struct Numeral {
  double value = 0;
  std::size_t length = 0;
  std::size_t digits = 0;  // Before any exponent.
  std::size_t decimals = 0;
  char mark = 0;      // The decimal point or comma; 0 for none.
  bool plain = true;  // Not NaN, infinite or written with an exponent.
};

// Exponents, NaN, infinities and very many digits. `numeral` describes the digits that begin
// `text`.
std::optional<Numeral> read_unusual_numeral(std::string_view text, Numeral numeral);

// The number at the start of `text`, as the nearest double. A space or the end must follow it.
[[gnu::always_inline]] inline std::optional<Numeral> read_numeral(std::string_view text) {
  const bool negative = !text.empty() && text.front() == '-';
  std::size_t end = negative || (!text.empty() && text.front() == '+') ? 1 : 0;
  std::uint64_t mantissa = 0;
  const auto read_digits = [&] {
    const std::size_t first = end;
    for (; end < text.size() && is_digit(text[end]); ++end) {
      mantissa = 10 * mantissa + static_cast<unsigned>(text[end] - '0');
    }
    return end - first;
  };

  Numeral numeral;
  std::size_t digits = read_digits();
  if (end < text.size() && (text[end] == '.' || text[end] == ',')) {
    numeral.mark = text[end++];
    numeral.decimals = read_digits();
    digits += numeral.decimals;
  }
  numeral.length = end;
  numeral.digits = digits;
  if (digits == 0 || digits > kMostMantissaDigits || (end < text.size() && !is_space(text[end]))) {
    return read_unusual_numeral(text, numeral);
  }
  const double size = decimal_value(mantissa, numeral.decimals);
  numeral.value = negative ? -size : size;
  return numeral;
}

// Learns how a session prints its values, so as to notice one that has lost its last digits.
class PrintFormat {
 public:
  // `padding` counts the spaces before the value.
  void learn(const Numeral& numeral, std::size_t padding) {
    const std::size_t width = padding + numeral.length;
    if (!numeral.plain) return;
    if (seen_++ > 0) {
      one_width_ = one_width_ && width == width_;
      one_precision_ = one_precision_ && numeral.decimals == decimals_;
    }
    padded_ = padded_ || padding > 1;
    width_ = width;
    decimals_ = numeral.decimals;
  }

  bool is_cut_short(const Numeral& numeral, std::size_t padding) const;

 private:
  std::size_t seen_ = 0;
  std::size_t width_ = 0;
  std::size_t decimals_ = 0;
  bool one_width_ = true;
  bool one_precision_ = true;
  bool padded_ = false;
};

}  // namespace storedinfo
