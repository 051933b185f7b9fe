#include "binning/whole_numbers.h"

#include <atomic>
#include <cstring>
#include <optional>

#include "binning/differences.h"
#include "support/tuned.h"

namespace storedinfo {
namespace {

// Each number from kLowest up has a place, which is also its bit in a mask of those that occur.
constexpr int kLowest = -4;
constexpr std::uint32_t kMissing = 30;
constexpr std::uint32_t kOther = 31;

std::uint32_t place_of(int value) {
  const std::uint32_t place =
      static_cast<std::uint32_t>(value) - static_cast<std::uint32_t>(kLowest);
  return value == std::numeric_limits<int>::min() ? kMissing : place < kMissing ? place : kOther;
}

std::uint32_t place_of(double value) {
  const bool near = value >= kLowest && value < kLowest + static_cast<double>(kMissing);
  const double kept = near ? value : kLowest;
  const double whole = static_cast<int>(kept);
  const double otherwise = std::isnan(value) ? kMissing : kOther;
  return static_cast<int>(whole == value ? whole - kLowest : otherwise);
}

// Returns the mask of the places that it wrote.
template <typename Value>
std::uint32_t write_places(const Value* values, std::size_t size, Code* out) {
  return tuned([=] {
    std::uint32_t seen = 0;
    for (std::size_t i = 0; i < size; ++i) {
      const std::uint32_t place = place_of(values[i]);
      seen |= 1U << place;
      out[i] = static_cast<Code>(place);
    }
    return seen;
  });
}

std::uint64_t bits_of(double value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  return bits;
}

// The same for doubles, with no conversion in chunks where every value has a place.
std::uint32_t write_places_of_doubles(const double* values, std::size_t size, Code* out) {
  constexpr double kRounder = 0x1.8p52;  // Adding it leaves a whole number in the lowest bits.
  std::uint32_t seen = 0;
  for (std::size_t at = 0; at < size; at += kChunk) {
    const std::size_t length = std::min(kChunk, size - at);
    const std::uint64_t places = tuned([length, in = values + at, codes = out + at] {
      std::uint64_t found = 0;
      std::uint64_t misfits = 0;
      for (std::size_t i = 0; i < length; ++i) {
        const double sum = in[i] + kRounder;
        const std::uint64_t place = bits_of(sum) - bits_of(kRounder + kLowest);
        misfits |= (bits_of(sum - kRounder) ^ bits_of(in[i])) | (place >> 5U);
        found |= std::uint64_t{1} << (place & 63U);
        codes[i] = static_cast<Code>(place);
      }
      return misfits == 0 ? found : ~std::uint64_t{0};
    });
    seen |= places >> kMissing == 0 ? static_cast<std::uint32_t>(places)
                                    : write_places(values + at, length, out + at);
  }
  return seen;
}

// Turns places into codes, and returns how many are gaps.
std::size_t write_codes(const std::vector<double>& values, std::size_t size, Code* codes) {
  const auto gap = static_cast<Code>(values.size());
  const auto first = static_cast<Code>(values.front() - kLowest);
  const bool unbroken = values.back() - values.front() + 1 == gap;
  std::array<Code, kOther> code_of{};
  code_of[kMissing] = gap;
  for (Code code = 0; code < gap; ++code) code_of[static_cast<int>(values[code]) - kLowest] = code;
  tuned([=] {
    if (unbroken) {
      for (std::size_t i = 0; i < size; ++i) codes[i] = std::min(Code(codes[i] - first), gap);
    } else {
      for (std::size_t i = 0; i < size; ++i) codes[i] = code_of[codes[i]];
    }
  });
  return count_gaps(codes, size, gap);
}

std::optional<Binned> bin_whole_numbers(const Series& series, const Layout& layout,
                                        Workers& workers) {
  Bytes storage = allocate_bytes(series.size);
  const auto write = [&](std::size_t begin, std::size_t end) {
    return series.reals != nullptr
               ? write_places_of_doubles(series.reals + begin, end - begin, &storage[begin])
               : write_places(series.integers + begin, end - begin, &storage[begin]);
  };
  const auto has_other = [](std::uint32_t seen) { return (seen >> kOther) != 0; };
  if (has_other(write(0, std::min<std::size_t>(series.size, 64)))) return std::nullopt;
  const Parts parts(series.size, 0.3, workers);
  std::atomic<std::uint32_t> seen{0};
  parts.run([&](const Part& part) { seen |= write(part.begin, part.end); });

  std::vector<double> values;
  for (int place = 0; place < static_cast<int>(kMissing); ++place) {
    if ((seen >> place & 1U) != 0) values.push_back(place + kLowest);
  }
  if (has_other(seen) || values.empty() || values.size() > kMostUnbinned) return std::nullopt;
  std::atomic<std::size_t> missing{0};
  parts.run([&](const Part& part) {
    missing += write_codes(values, part.end - part.begin, &storage[part.begin]);
  });
  if (series.size - missing < kLeastRepeats * values.size()) return std::nullopt;

  const Codes codes{storage.get(), values.size(), &layout};
  Binned binned{std::move(storage), codes, Binned::Origin::kFewValues, values.size(), {missing, 0}};
  values.push_back(values.back());
  binned.edges = std::move(values);
  binned.set_differences(differing_strata(codes));
  return binned;
}

}  // namespace

Binned bin_unclocked(const Series& series, const Layout& layout, const BinRule& rule,
                     Workers& workers) {
  std::optional<Binned> binned;
  if (series.symbols == 0 && rule.keeps_few_values())
    binned = bin_whole_numbers(series, layout, workers);
  return binned ? std::move(*binned) : bin_series(series, layout, rule, workers);
}

}  // namespace storedinfo
