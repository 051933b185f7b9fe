#include "tables/small_pairs.h"

#include <cstring>

#include "support/tuned.h"

namespace storedinfo {

bool SmallPairs::can_count(const Codes& codes, std::size_t begin, std::size_t end) {
  if (codes.bins > kSmallBins || end - begin > kMostRows) return false;
  const std::uint8_t* room = codes.layout->room();
  if (room != nullptr && end - begin <= Layout::kMostRoom) return room[begin] == end - begin;
  const Positions& ends = codes.layout->stretch_ends;
  return *std::upper_bound(ends.begin(), ends.end(), begin) == end;
}

SmallPairs::SmallPairs(const Codes& codes, std::size_t begin, std::size_t end)
    : values_(codes.values + begin), size_(end - begin), bins_(codes.bins) {
  std::array<std::uint64_t, kSmallBins + 1> word_of{};  // A gap's word is empty.
  for (std::size_t bin = 0; bin < bins_; ++bin) word_of[bin] = std::uint64_t{1} << (8 * bin);
#pragma GCC unroll 4
  for (std::size_t i = 0; i < size_; ++i) words_[i] = word_of[values_[i]];
  std::fill_n(&words_[size_], kLanes, 0);
}

SmallTable SmallPairs::at(std::size_t lag) {
  SmallTable table{};
  if (lag >= size_) return table;
  if (lag < first_lag_ || lag >= first_lag_ + kLanes) {
    first_lag_ = lag;
    tuned(
        [values = values_, partners = &words_[lag], starts = size_ - lag, sums = counted_.data()] {
          using Lanes [[gnu::vector_size(8 * kLanes)]] = std::uint64_t;
          std::memset(sums, 0, sizeof counted_);
#pragma GCC unroll 4
          for (std::size_t i = 0; i < starts; ++i) {
            Lanes sum;
            Lanes next;
            std::memcpy(&sum, &sums[values[i]], sizeof sum);
            std::memcpy(&next, partners + i, sizeof next);
            sum += next;
            std::memcpy(&sums[values[i]], &sum, sizeof sum);
          }
        });
    counted_[bins_] = {};  // The partners of gaps.
  }
  for (std::size_t bin = 0; bin < kSmallBins; ++bin) table[bin] = counted_[bin][lag - first_lag_];
  return table;
}

}  // namespace storedinfo
