// Joint codes of values taken from several series at several offsets.
//
// An event is one value of the target together with the values that a question asks about. It is
// known by the position of its earliest value, and it counts only if it lies in one stretch and
// holds no gap.
#pragma once

#include "support/tuned.h"
#include "tables/mask.h"

namespace storedinfo {

// The value of a series some rows before the target's.
struct Term {
  const Binned* binned;
  Count back;

  const Codes& codes() const { return binned->codes; }
};

using Terms = std::vector<Term>;

// I(source; target | known): what the source tells about the target, beyond what is known. Every
// binned measure is such a question.
struct Question {
  Terms source;
  const Binned* target;
  Terms known{};

  const Layout& layout() const { return *target->codes.layout; }

  // The source's terms, then the target, then the known terms.
  Terms terms() const;

  // How far the earliest value lies before the target.
  std::size_t span() const;

  // The nearest lag at which the source holds a value of the target's own series, or 0.
  std::size_t own_lag() const;

  // The cells of a table, counting only the bins in use.
  double cells() const;
};

// The number of joint codes that some terms can form.
double states_of(const Terms& terms);

// The same, counting only the bins in use.
double states_used(const Terms& terms);

// Calls `visit(words, size, position)` on the events from `begin` to `end`, a chunk at a time. A
// word has a digit for each of `terms`, the first varying fastest, or is `none` if any is a gap or
// the `span` rows after its position leave the stretch.
template <typename Word, typename Visit>
void visit_words(const Terms& terms, std::size_t span, std::size_t begin, std::size_t end,
                 Word none, Visit visit) {
  const Codes& first = terms.front().codes();
  end = std::min(end, first.size() - std::min(span, first.size()));
  for (; begin < end; begin += kChunk) {
    const std::size_t size = std::min(kChunk, end - begin);
    std::array<Word, kChunk> words;
    tuned([&terms, &first, span, begin, size, none, out = words.data()] {
      std::array<Word, kChunk> sum;
      CodeChunk broken;
      CodeChunk buffer;
      const Code* lead = mask_breaks(first, begin, span,
                                     first.values + begin + span - terms[0].back, size, buffer);
      for (std::size_t i = 0; i < size; ++i) {
        sum[i] = lead[i];
        broken[i] = lead[i] == first.gap() ? 1 : 0;
      }
      auto stride = static_cast<Word>(first.bins);
      for (std::size_t k = 1; k < terms.size(); ++k) {
        const Code* digits = terms[k].codes().values + begin + span - terms[k].back;
        const Code gap = terms[k].codes().gap();
        for (std::size_t i = 0; i < size; ++i) {
          sum[i] = static_cast<Word>(sum[i] + stride * digits[i]);
          broken[i] |= digits[i] == gap ? 1 : 0;
        }
        stride = static_cast<Word>(stride * terms[k].codes().bins);
      }
      for (std::size_t i = 0; i < size; ++i) {
        const Word word = sum[i];
        out[i] = broken[i] != 0 ? none : word;
      }
    });
    visit(words.data(), size, begin);
  }
}

// How many events of a question start in each piece of its layout.
Positions count_events(const Question& question, const Positions& ends);

// Numbers the joint states of the events in some rows, from 1, with 0 for a position that starts no
// event. Memory follows the states that occur, however many there could be.
class States {
 public:
  // At first all events are in one state.
  States(std::size_t span, std::size_t begin, std::size_t end, std::size_t size);

  // Splits the states by more terms, which must lie within the span. Returns, for each new state,
  // the state that it came from.
  Positions refine(const Terms& terms, Workers& workers);

  const Positions& numbers() const { return numbers_; }  // By position, from `begin`.
  std::size_t count() const { return count_; }

  // For each state, its joint code of the last terms added, if they have at most 2^24 codes.
  const Positions& last_words() const { return last_words_; }

 private:
  Positions refine_once(const Terms& terms, Workers& workers);

  std::size_t span_;
  std::size_t begin_;
  Positions numbers_;
  Positions last_words_;
  std::size_t count_ = 1;
};

}  // namespace storedinfo
