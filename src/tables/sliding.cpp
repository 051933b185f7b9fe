#include "tables/sliding.h"

#include <cstring>
#include <type_traits>

namespace storedinfo {
namespace {

using Word = std::uint32_t;
using Place = std::uint16_t;

constexpr std::size_t kBins = 8;             // The 4-bit counters in a word.
constexpr std::size_t kRound = 15;           // The most that a 4-bit counter holds.
constexpr std::size_t kLongestPart = 65535;  // The most that a 16-bit counter holds.
constexpr std::size_t kDigits = kBins / 2;   // The 4-bit counters in half a word.

// From this many positions on, they are listed in twos.
constexpr std::size_t kFewestInTwos = 4096;

// The most words at a time. More would leave the first-level cache, and fewer make short lists.
constexpr std::size_t kMostWords = 6144;

// The word that counts each bin once, and then a gap's.
constexpr std::array<Word, kBins + 1> kWordOf{0x1,      0x10,      0x100,      0x1000, 0x10000,
                                              0x100000, 0x1000000, 0x10000000, 0};
constexpr Word kLowestDigits = 0x000f000f;  // Of each half of a word.

// Words that GCC and Clang treat as one vector: what AVX2 holds, and what any processor does.
using EightWords [[gnu::vector_size(32)]] = Word;
using FourWords [[gnu::vector_size(16)]] = Word;

// Positions are sorted into lists by their bin, so that a list's partners add up in registers. With
// a Step of 2, every other position is listed, by its own bin and the next one's. The same sums
// then serve both, one lag apart, which halves the work but needs enough values to fill 64 lists.
template <typename Lanes, std::size_t Step>
class SlidingCounter {
 public:
  static constexpr std::size_t kWords = Step == 1 ? kFewestInTwos : kMostWords;
  static constexpr std::size_t kSide = kBins + 1;
  static constexpr std::size_t kLists = Step == 1 ? kSide : kSide * kSide;
  static constexpr std::size_t kListLength =
      kWords / Step + 2 * (kRound + 1);  // Rounds are padded.

  // `places` is room for the lists.
  SlidingCounter(const Codes& codes, std::size_t first_lag, std::size_t lags, Place* places)
      : codes_(codes),
        first_lag_(first_lag),
        width_((lags + Step - 1 + kLanes - 1) / kLanes * kLanes),
        places_(places) {
    std::fill_n(totals_.begin(), Step * kBins * kDigits * width_, 0);
    std::fill_n(&words_[kWords], width_, 0);
  }

  // At most kLongestPart positions.
  void count(std::size_t begin, std::size_t end) {
    const Positions& ends = codes_.layout->stretch_ends;
    auto stretch = std::upper_bound(ends.begin(), ends.end(), begin);
    while (begin < end) {
      ListEnds list_ends;
      for (std::size_t list = 0; list < kLists; ++list) list_ends[list] = list_at(list);
      for (std::size_t used = 0; begin < end && used + width_ < kWords;) {
        const std::size_t size =
            std::min({end, std::size_t{*stretch}, begin + kWords - used - width_}) - begin;
        lay_words(begin + first_lag_, size + width_, *stretch, &words_[used]);
        list_positions(codes_.values + begin, size, used, list_ends);
        used += size + width_;
        begin += size;
        if (begin == *stretch) ++stretch;
      }
      for (std::size_t list = 0; list < kLists; ++list) add_partners(list, list_ends[list]);
    }
  }

  void add_to(Count* table, std::size_t lag) const {
    const std::size_t bins = codes_.bins;
    const std::size_t stride = kDigits * width_;
    for (std::size_t step = 0; step < Step; ++step) {
      const Word* first = &totals_[step * kBins * stride + lag - first_lag_ + step];
      for (std::size_t digit = 0; digit < std::min(kDigits, bins); ++digit) {
        Count* low = table + digit * (bins + 1);
        Count* high = table + std::min(digit + kDigits, bins) * (bins + 1);
        for (std::size_t earlier = 0; earlier < bins; ++earlier) {
          const Word both = first[earlier * stride + digit * width_];
          low[earlier] += both & 0xffffU;
          high[earlier] += both >> 16U;
        }
      }
    }
  }

 private:
  static constexpr std::size_t kLanes = sizeof(Lanes) / sizeof(Word);
  static constexpr std::size_t kWidest = kMostSlidingLags + kLanes;
  using ListEnds = std::array<Place*, kLists>;

  Place* list_at(std::size_t list) { return &places_[list * kListLength]; }

  // Past the stretch's end the words are empty, so no pair spans a break.
  void lay_words(std::size_t from, std::size_t size, std::size_t stretch_end, Word* out) const {
    const std::size_t inside = std::min(size, stretch_end - std::min(from, stretch_end));
    const Code* values = codes_.values;
    for (std::size_t i = 0; i < inside; ++i) {
      // Only AVX2 shifts each lane by its own amount. One shift of 32 bits would be undefined.
      const unsigned code = values[from + i];
      out[i] =
          std::is_same_v<Lanes, EightWords> ? (Word{1} << (2 * code)) << (2 * code) : kWordOf[code];
    }
    std::fill(out + inside, out + size, 0);
  }

  static void list_positions(const Code* values, std::size_t size, std::size_t place,
                             ListEnds& ends) {
    std::size_t i = 0;
#pragma GCC unroll 4
    for (; i + Step <= size; i += Step) {
      const std::size_t list = Step == 1 ? values[i] : values[i] + kSide * values[i + 1];
      *ends[list]++ = static_cast<Place>(place + i);
    }
    if (Step == 2 && i < size) *ends[values[i] + kSide * kBins]++ = static_cast<Place>(place + i);
  }

  // Adds up the words after each of a list's positions. Empty words fill the last round.
  void add_partners(std::size_t list, Place* end) {
    if (end == list_at(list) || (Step == 1 && list == codes_.bins)) return;
    std::fill_n(end, kRound, kWords);
    const std::size_t width = width_;
    std::array<Word*, Step> totals;
    for (std::size_t step = 0; step < Step; ++step) {
      const std::size_t bin = step == 0 ? list % kSide : list / kSide;
      totals[step] =
          bin < kBins ? &totals_[(step * kBins + bin) * kDigits * width] : unused_.data();
    }
    for (const Place* round = list_at(list); round < end; round += kRound) {
      std::array<const Word*, kRound> starts;
#pragma GCC unroll 15
      for (std::size_t k = 0; k < kRound; ++k) starts[k] = &words_[round[k]];
      for (std::size_t lag = 0; lag < width; lag += kLanes) {
        Lanes sum{};
        Lanes next;
#pragma GCC unroll 15
        for (const Word* start : starts) {
          std::memcpy(&next, start + lag, sizeof next);
          sum += next;
        }
#pragma GCC unroll 4
        for (std::size_t digit = 0; digit < kDigits; ++digit, sum >>= 4U) {
          for (Word* total : totals) {
            std::memcpy(&next, total + digit * width + lag, sizeof next);
            next += sum & kLowestDigits;
            std::memcpy(total + digit * width + lag, &next, sizeof next);
          }
        }
      }
    }
  }

  const Codes& codes_;
  std::size_t first_lag_;
  std::size_t width_;
  Place* places_;  // The lists, of places in `words_`.
  std::array<Word, kWords + kWidest> words_;
  // By step, earlier bin, later bin and lag. Later bins b and b + 4 share a word, with 16 bits
  // each.
  alignas(64) std::array<Word, Step * kBins * kDigits * kWidest> totals_;
  std::array<Word, kDigits * kWidest> unused_{};  // Takes the partners of gaps.
};

template <typename Lanes, std::size_t Step>
void count_with(const Codes& codes, const Positions& lags, std::size_t begin, std::size_t end,
                std::vector<Table>& tables, std::size_t column) {
  const auto range = std::minmax_element(lags.begin(), lags.end());
  using Counter = SlidingCounter<Lanes, Step>;
  // A short series is counted in many small blocks, so its lists are not allocated.
  std::array<Place, Step == 1 ? Counter::kLists * Counter::kListLength : 1> few;
  const std::unique_ptr<Place[]> many(
      Step == 1 ? nullptr : new Place[Counter::kLists * Counter::kListLength]);
  tuned([&, first = *range.first, last = *range.second] {
    for (std::size_t at = begin; at < end; at += kLongestPart) {
      Counter counter(codes, first, last - first + 1, Step == 1 ? few.data() : many.get());
      counter.count(at, std::min(at + kLongestPart, end));
      for (std::size_t i = 0; i < lags.size(); ++i) {
        counter.add_to(tables[i].colptr(column), lags[i]);
      }
    }
  });
}

}  // namespace

bool sliding_pays(const Codes& codes, const Positions& lags) {
  constexpr std::size_t kFewestLags = 4;  // Fewer cannot repay listing the positions.
  constexpr std::size_t kWidestStep = 8;  // One addition counts eight lags, wanted or not.
  const auto [first, last] = std::minmax_element(lags.begin(), lags.end());
  const std::size_t range = *last - *first + 1;
  return codes.bins <= kBins && lags.size() >= kFewestLags &&
         range <= std::min(kMostSlidingLags, kWidestStep * lags.size());
}

void count_sliding(const Codes& codes, const Positions& lags, std::size_t begin, std::size_t end,
                   std::vector<Table>& tables, std::size_t column) {
  const bool in_twos = end - begin >= kFewestInTwos;
  const auto wide = in_twos ? count_with<EightWords, 2> : count_with<EightWords, 1>;
  const auto narrow = in_twos ? count_with<FourWords, 2> : count_with<FourWords, 1>;
  (uses_avx2() ? wide : narrow)(codes, lags, begin, end, tables, column);
}

}  // namespace storedinfo
