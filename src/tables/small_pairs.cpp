#include "tables/small_pairs.h"

#include "support/tuned.h"

namespace storedinfo {

namespace {

void add_words(const std::uint64_t* __restrict words, std::size_t count,
               std::uint64_t* __restrict sums) {
  for (std::size_t i = 0; i < count; ++i) sums[i] += words[i];
}

}  // namespace

bool SmallPairs::can_count(const Codes& codes, std::size_t begin, std::size_t end) {
  if (codes.bins > kSmallBins || end - begin > kMostRows) return false;
  const std::uint8_t* room = codes.layout->room();
  if (room != nullptr && end - begin <= Layout::kMostRoom) return room[begin] == end - begin;
  const Positions& ends = codes.layout->stretch_ends;
  return *std::upper_bound(ends.begin(), ends.end(), begin) == end;
}

SmallPairs::SmallPairs(const Codes& codes, std::size_t begin, std::size_t end, bool many_lags)
    : values_(codes.values + begin),
      size_(end - begin),
      bins_(codes.bins),
      width_(many_lags ? kSmallLags : 1) {
  std::array<std::uint64_t, kSmallBins + 1> word_of{};  // A gap's word is empty.
  for (std::size_t bin = 0; bin < bins_; ++bin) word_of[bin] = std::uint64_t{1} << (8 * bin);
#pragma GCC unroll 4
  for (std::size_t i = 0; i < size_; ++i) words_[i] = word_of[values_[i]];
  std::fill_n(&words_[size_], kSmallLags, 0);
}

SmallTable SmallPairs::at(std::size_t lag) {
  lag = std::min(lag, size_);
  if (lag < first_lag_ || lag >= first_lag_ + width_) {
    first_lag_ = lag;
    tuned([values = values_, partners = &words_[lag], starts = size_ - lag, width = width_,
           gap = bins_, sums = counted_.data()] {
      const auto count = [=](std::size_t lags) {
        for (std::size_t bin = 0; bin <= kSmallBins; ++bin)
          std::fill_n(sums + bin * kSmallLags, lags, 0);
#pragma GCC unroll 2
        for (std::size_t i = 0; i < starts; ++i)
          add_words(partners + i, lags, sums + values[i] * kSmallLags);
        std::fill_n(sums + gap * kSmallLags, lags, 0);
      };
      width == 1 ? count(1) : count(kSmallLags);  // Constants make plain vector code.
    });
  }
  return {&counted_[lag - first_lag_]};
}

}  // namespace storedinfo
