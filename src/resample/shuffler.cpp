#include "resample/shuffler.h"

#include <numeric>

namespace storedinfo {

std::uint64_t own_seed(std::uint64_t seed, const Codes& codes) {
  constexpr std::size_t kSampled = 256;  // Two groups never agree in so many codes by chance.
  const std::size_t stride = codes.size() / kSampled + 1;
  for (std::size_t i = 0; i < codes.size(); i += stride) {
    seed = mix_bits(seed + codes.values[i] + 1);
  }
  return seed;
}

Sets::Sets(const Positions& set_of, std::size_t count) : ends(count + 1) {
  for (const Count set : set_of) {
    if (set < count) ++ends[set + 1];
  }
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  members.resize(ends.back());
  ends.pop_back();  // They hold the starts, and move to the ends as the members are placed.
  for (Count item = 0; item < set_of.size(); ++item) {
    if (set_of[item] < count) members[ends[set_of[item]]++] = item;
  }
}

Shuffler::Shuffler(const Codes& codes, const Positions& ends) {
  values_.reserve(codes.size());
  Count at = 0;
  for (const Count end : ends) {
    while (at < end) {
      const Code* gap = std::find(codes.values + at, codes.values + end, codes.gap());
      const auto stop = static_cast<Count>(gap - codes.values);
      if (stop > at) take(codes, {at, stop});
      at = std::min(stop + 1, end);
    }
    set_ends_.push_back(static_cast<Count>(values_.size()));
  }
  if (values_.size() == codes.size()) runs_.clear();
}

Shuffler::Shuffler(const Codes& codes, const Sets& sets) : set_ends_(sets.ends) {
  for (const Count row : sets.members) {
    if (codes.values[row] != codes.gap()) take(codes, {row, row + 1});
  }
}

void Shuffler::take(const Codes& codes, Run run) {
  values_.insert(values_.end(), codes.values + run.begin, codes.values + run.end);
  if (runs_.empty() || runs_.back().end != run.begin) runs_.push_back(run);
  runs_.back().end = run.end;
}

void Shuffler::draw(Random& random, Code* out, Workers& workers) const {
  std::vector<Code> apart(runs_.empty() ? 0 : values_.size());
  Code* values = runs_.empty() ? out : apart.data();
  std::copy(values_.begin(), values_.end(), values);
  Count begin = 0;
  for (const Count end : set_ends_) {
    shuffle(values + begin, end - begin, random, workers);
    if (begin / kRowsPerCheck != end / kRowsPerCheck) workers.checkpoint();
    begin = end;
  }
  for (const Run& run : runs_) {
    std::copy_n(values, run.end - run.begin, out + run.begin);
    values += run.end - run.begin;
  }
}

}  // namespace storedinfo
