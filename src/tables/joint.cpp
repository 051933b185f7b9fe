#include "tables/joint.h"

#include <numeric>

#include "support/random.h"

namespace storedinfo {
namespace {

constexpr double kMostWords = 0x1p24;

// Numbers keys from 1 in order of appearance. While the possible keys are few, each has a slot of
// its own. Otherwise they are hashed, with open addressing.
class Numbering {
 public:
  Numbering(double possible, std::size_t events, Workers& workers)
      : direct_(possible <= 6 * static_cast<double>(events)),
        slots_(direct_ ? static_cast<std::size_t>(possible) : 0),
        workers_(workers) {}

  Count number(std::uint64_t key) {
    if (!direct_ && 2 * keys_.size() >= slots_.size()) grow();
    Count& slot = direct_ ? slots_[key] : find(key);
    if (slot == 0) {
      keys_.push_back(key);
      slot = static_cast<Count>(keys_.size());
    }
    return slot;
  }

  const std::vector<std::uint64_t>& keys() const { return keys_; }

 private:
  Count& find(std::uint64_t key) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = mix_bits(key) & mask;
    while (slots_[at] != 0 && keys_[slots_[at] - 1] != key) at = (at + 1) & mask;
    return slots_[at];
  }

  void grow() {
    slots_.assign(std::max<std::size_t>(256, 4 * slots_.size()), 0);
    for (std::size_t i = 0; i < keys_.size(); ++i) {
      if ((i + 1) % (kChunk * kChunk) == 0) workers_.checkpoint();
      find(keys_[i]) = static_cast<Count>(i + 1);
    }
  }

  bool direct_;
  Positions slots_;
  Workers& workers_;
  std::vector<std::uint64_t> keys_;
};

}  // namespace

Terms Question::terms() const {
  Terms all;
  all.reserve(source.size() + 1 + known.size());
  all.insert(all.end(), source.begin(), source.end());
  all.push_back({target, 0});
  all.insert(all.end(), known.begin(), known.end());
  return all;
}

std::size_t Question::span() const {
  Count furthest = 0;
  for (const Terms* some : {&source, &known}) {
    for (const Term& term : *some) furthest = std::max(furthest, term.back);
  }
  return furthest;
}

std::size_t Question::own_lag() const {
  Count nearest = 0;
  for (const Term& term : source) {
    if (term.binned == target && (nearest == 0 || term.back < nearest)) nearest = term.back;
  }
  // Once the values in between are known, a coarse clock links even distant values as it links
  // neighbours.
  for (const Term& term : known) {
    if (term.binned == target && term.back < nearest) return 1;
  }
  return nearest;
}

double Question::cells() const {
  return static_cast<double>(target->bins_used) * states_used(source) * states_used(known);
}

double states_used(const Terms& terms) {
  double product = 1;
  for (const Term& term : terms) product *= static_cast<double>(term.binned->bins_used);
  return product;
}

double states_of(const Terms& terms) {
  double product = 1;
  for (const Term& term : terms) product *= static_cast<double>(term.codes().bins);
  return product;
}

Positions count_events(const Question& question, const Positions& ends) {
  Positions events(ends.size());
  const Terms terms = question.terms();
  const std::size_t span = question.span();
  const Codes& target = question.target->codes;
  const std::size_t starts = target.size() - std::min(span, target.size());
  tuned([&] {
    CodeChunk buffer;
    CodeChunk whole;
    std::size_t piece = 0;
    for (std::size_t at = 0; at < starts; at += kChunk) {
      const std::size_t size = std::min(kChunk, starts - at);
      const Code* later = mask_breaks(target, at, span, target.values + at + span, size, buffer);
      for (std::size_t i = 0; i < size; ++i) whole[i] = later[i] != target.gap() ? 1 : 0;
      for (const Term& term : terms) {
        if (term.binned->left_out.total() == 0) continue;
        const Code* digits = term.codes().values + at + span - term.back;
        const Code gap = term.codes().gap();
        for (std::size_t i = 0; i < size; ++i) whole[i] &= digits[i] != gap ? 1 : 0;
      }
      for (std::size_t done = 0; done < size;) {
        const std::size_t stop = std::min(size, ends[piece] - at);
        std::uint16_t found = 0;
        for (; done < stop; ++done) found += whole[done];
        events[piece] += found;
        if (at + stop == ends[piece]) ++piece;
      }
    }
  });
  return events;
}

States::States(std::size_t span, std::size_t begin, std::size_t end, std::size_t size)
    : span_(span), begin_(begin) {
  end = std::min(end, size - std::min(span, size));
  numbers_.assign(end - std::min(begin, end), 1);
}

Positions States::refine(const Terms& terms, Workers& workers) {
  Positions origins(count_ + 1);
  std::iota(origins.begin(), origins.end(), 0);
  for (auto next = terms.begin(); next != terms.end();) {
    Terms batch{*next++};
    while (next != terms.end() &&
           states_of(batch) * static_cast<double>(next->codes().bins) <= kMostWords) {
      batch.push_back(*next++);
    }
    Positions parents = refine_once(batch, workers);
    for (Count& parent : parents) parent = origins[parent];
    origins = std::move(parents);
  }
  return origins;
}

Positions States::refine_once(const Terms& terms, Workers& workers) {
  const auto words = static_cast<Count>(states_of(terms));
  Numbering numbering(static_cast<double>(count_) * words, numbers_.size(), workers);
  visit_words<Count>(terms, span_, begin_, begin_ + numbers_.size(), words,
                     [&](const Count* chunk, std::size_t size, std::size_t at) {
                       if ((at - begin_) % (64 * kChunk) == kChunk) workers.checkpoint();
                       Count* numbers = &numbers_[at - begin_];
                       for (std::size_t i = 0; i < size; ++i) {
                         const std::uint64_t key = std::uint64_t{numbers[i] - 1} * words + chunk[i];
                         numbers[i] =
                             numbers[i] == 0 || chunk[i] == words ? 0 : numbering.number(key);
                       }
                     });
  count_ = numbering.keys().size();
  Positions parents(count_ + 1);
  last_words_.assign(count_ + 1, 0);
  for (std::size_t i = 0; i < count_; ++i) {
    parents[i + 1] = static_cast<Count>(numbering.keys()[i] / words + 1);
    last_words_[i + 1] = static_cast<Count>(numbering.keys()[i] % words);
  }
  return parents;
}

}  // namespace storedinfo
