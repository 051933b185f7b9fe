#include "cross/cross_information.h"

#include <cmath>
#include <numeric>

namespace storedinfo {
namespace {

// Their mean then adds only a fifteenth to the variance.
constexpr std::size_t kRotations = 15;

// Moves the values of each stretch on by a share of their number. Gaps stay where they are.
std::vector<Code> rotated(const Codes& codes, double share) {
  std::vector<Code> moved(codes.values, codes.values + codes.size());
  const auto is_value = [gap = codes.gap()](Code code) { return code != gap; };
  Code* begin = moved.data();
  for (const Count stop : codes.layout->stretch_ends) {
    Code* end = moved.data() + stop;
    Code* last = codes.has_gaps ? std::remove(begin, end, codes.gap()) : end;
    const std::ptrdiff_t size = last - begin;
    // In a short stretch the share could round to no move at all.
    const std::ptrdiff_t shift = std::lround(share * static_cast<double>(size));
    if (size > 1) std::rotate(begin, begin + std::clamp<std::ptrdiff_t>(shift, 1, size - 1), last);
    for (Code* place = end; last != place;) {
      --place;
      *place = is_value(codes.values[place - moved.data()]) ? *--last : codes.gap();
    }
    begin = end;
  }
  return moved;
}

}  // namespace

Estimate cross_information(const Question& question, Workers& workers) {
  Estimate found = estimate(question, workers);
  if (found.lack != Lack::kNothing) return found;
  const Codes& source = question.source.front().codes;
  std::array<double, kRotations> chance{};
  workers.run(kRotations, static_cast<double>(kRotations * source.size()), [&](auto i, auto) {
    const std::vector<Code> moved = rotated(source, static_cast<double>(i + 1) / (kRotations + 1));
    chance[i] = bits_alone(question.with(source.values, moved.data()), workers);
  });
  const double mean = std::accumulate(chance.begin(), chance.end(), 0.0) / kRotations;
  double variance = 0;
  for (const double bits : chance) variance += (bits - mean) * (bits - mean) / (kRotations - 1);
  found.bits -= mean;
  found.jackknife -= mean;
  found.se = std::sqrt(std::max(found.se * found.se, variance) + variance / kRotations);
  return found;
}

}  // namespace storedinfo
