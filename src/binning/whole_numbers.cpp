#include "binning/whole_numbers.h"

#include <atomic>

#include "binning/strata.h"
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

// Turns places into codes, and returns how many are gaps.
Count write_codes(const std::vector<double>& values, std::size_t size, Code* codes) {
  const auto gap = static_cast<Code>(values.size());
  const auto first = static_cast<Code>(values.front() - kLowest);
  const bool unbroken = values.back() - values.front() + 1 == gap;
  std::array<Code, kOther> code_of{};
  code_of[kMissing] = gap;
  for (Code code = 0; code < gap; ++code) code_of[static_cast<int>(values[code]) - kLowest] = code;
  return tuned([=] {
    if (unbroken) {
      for (std::size_t i = 0; i < size; ++i) codes[i] = std::min(Code(codes[i] - first), gap);
    } else {
      for (std::size_t i = 0; i < size; ++i) codes[i] = code_of[codes[i]];
    }
    Count gaps = 0;
    for (std::size_t i = 0; i < size; ++i) gaps += codes[i] == gap ? 1 : 0;
    return gaps;
  });
}

}  // namespace

std::optional<Binned> bin_whole_numbers(const Series& series, const Layout& layout,
                                        Workers& workers) {
  Bytes storage = allocate_bytes(series.size);
  const auto write = [&](std::size_t begin, std::size_t end) {
    return series.reals != nullptr
               ? write_places(series.reals + begin, end - begin, &storage[begin])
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
  binned.strata_differ = strata_differ(codes);
  return binned;
}

}  // namespace storedinfo
