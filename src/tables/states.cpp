#include "tables/states.h"

#include <utility>

#include "support/random.h"
#include "support/tuned.h"

namespace storedinfo {
namespace {

// The most joint codes that are formed in one pass, so that they fit a Count.
constexpr double kMostWords = 0x1p24;

// Numbers keys from 0 in order of appearance. While the possible keys are few, each has a slot of
// its own. Otherwise they are hashed, with open addressing.
class Numbering {
 public:
  Numbering(double possible, std::size_t rows)
      : direct_(possible <= kSlotsPerRow * static_cast<double>(rows)),
        slots_(direct_ ? static_cast<std::size_t>(possible) : 0, kNone) {}

  Count number(std::uint64_t key) {
    if (!direct_ && 2 * keys_.size() >= slots_.size()) grow();
    Count& slot = direct_ ? slots_[key] : find(key);
    if (slot == kNone) {
      slot = static_cast<Count>(keys_.size());
      keys_.push_back(key);
    }
    return slot;
  }

 private:
  static constexpr double kSlotsPerRow = 6;  // About what hashing them all would take.

  Count& find(std::uint64_t key) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = mix_bits(key) & mask;
    while (slots_[at] != kNone && keys_[slots_[at]] != key) at = (at + 1) & mask;
    return slots_[at];
  }

  void grow() {
    slots_.assign(std::max(kChunk, 4 * slots_.size()), kNone);
    for (std::size_t i = 0; i < keys_.size(); ++i) find(keys_[i]) = static_cast<Count>(i);
  }

  bool direct_;
  Positions slots_;
  std::vector<std::uint64_t> keys_;
};

// A number with a digit for each term, or kNone if any is a gap.
void read_words(const Terms& terms, std::size_t begin, std::size_t size, Count* out) {
  tuned([&terms, begin, size, out] {
    std::fill_n(out, size, 0);
    for (const Term& term : terms) {
      const Code* digits = term.from(begin);
      const auto base = static_cast<Count>(term.codes.bins);
      for (std::size_t i = 0; i < size; ++i) {
        const Count word = out[i] * base + digits[i];
        out[i] = ((out[i] == kNone) | (digits[i] == base)) ? kNone : word;
      }
    }
  });
}

}  // namespace

Terms past_of(const Codes& codes, Count first, Count last) {
  Terms terms;
  for (std::size_t back = first; back <= last; ++back) {
    terms.push_back({codes, static_cast<Count>(back)});
  }
  return terms;
}

std::size_t reach_of(const Terms& terms) {
  Count furthest = 0;
  for (const Term& term : terms) furthest = std::max(furthest, term.back);
  return furthest;
}

double possible_states(const Terms& terms) {
  double product = 1;
  for (const Term& term : terms) product *= static_cast<double>(term.codes.bins);
  return product;
}

States::States(Terms terms, Workers& workers) : terms_(std::move(terms)) {
  if (terms_.size() < 2) {
    count_ = static_cast<std::size_t>(possible_states(terms_));
    return;
  }
  numbers_.resize(terms_.front().codes.size());
  for (auto next = terms_.begin(); next != terms_.end();) {
    Terms batch{*next++};
    while (next != terms_.end() &&
           possible_states(batch) * static_cast<double>(next->codes.bins) <= kMostWords) {
      batch.push_back(*next++);
    }
    split_by(batch, workers);
  }
}

void States::split_by(const Terms& more, Workers& workers) {
  const auto words = static_cast<std::uint64_t>(possible_states(more));
  Numbering numbering(static_cast<double>(count_ * words), numbers_.size());
  examples_.clear();
  std::array<Count, kChunk> chunk;
  for (std::size_t at = reach_of(terms_); at < numbers_.size(); at += kChunk) {
    if (at % kRowsPerCheck < kChunk) workers.checkpoint();
    const std::size_t size = std::min(kChunk, numbers_.size() - at);
    read_words(more, at, size, chunk.data());
    for (std::size_t i = 0; i < size; ++i) {
      Count& number = numbers_[at + i];
      const bool whole = number != kNone && chunk[i] != kNone;
      number = whole ? numbering.number(number * words + chunk[i]) : kNone;
      if (number == examples_.size()) examples_.push_back(static_cast<Count>(at + i));
    }
  }
  count_ = examples_.size();
}

void States::read(std::size_t begin, std::size_t size, Count* out) const {
  if (terms_.size() < 2) return read_words(terms_, begin, size, out);
  std::copy_n(&numbers_[begin], size, out);
}

}  // namespace storedinfo
