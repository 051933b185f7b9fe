#include "resample/shuffler.h"

#include <numeric>

namespace storedinfo {

std::uint64_t own_seed(std::uint64_t seed, const Codes& codes) {
  const std::size_t stride = codes.size() / 256 + 1;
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
    for (; at < end; ++at) take(codes, at);
    set_ends_.push_back(static_cast<Count>(values_.size()));
  }
  if (values_.size() == codes.size()) runs_.clear();
}

Shuffler::Shuffler(const Codes& codes, const Sets& sets) : set_ends_(sets.ends) {
  for (const Count row : sets.members) take(codes, row);
}

void Shuffler::take(const Codes& codes, Count position) {
  if (codes.values[position] == codes.gap()) return;
  values_.push_back(codes.values[position]);
  if (runs_.empty() || runs_.back().end != position) runs_.push_back({position, position});
  ++runs_.back().end;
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
