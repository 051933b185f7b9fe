#include "resample/shuffler.h"

#include <numeric>

namespace storedinfo {

Shuffler::Shuffler(const Codes& codes, const Positions& ends, const Terms& given,
                   Workers& workers) {
  States conditions(0, 0, given.empty() ? 0 : codes.size(), codes.size());
  conditions.refine(given, workers);
  const Positions& condition = conditions.numbers();
  values_.reserve(codes.size());
  Positions order;
  std::size_t begin = 0;
  for (const std::size_t end : ends) {
    if (given.empty()) {
      for (std::size_t at = begin; at < end; ++at) take(codes, static_cast<Count>(at));
    } else {
      order.resize(end - begin);
      std::iota(order.begin(), order.end(), begin);
      std::stable_sort(order.begin(), order.end(),
                       [&](Count a, Count b) { return condition[a] < condition[b]; });
      for (std::size_t i = 0; i < order.size(); ++i) {
        if (i > 0 && condition[order[i]] != condition[order[i - 1]]) {
          set_ends_.push_back(static_cast<Count>(values_.size()));
        }
        take(codes, order[i]);
      }
    }
    set_ends_.push_back(static_cast<Count>(values_.size()));
    begin = end;
  }
  if (runs_.size() == 1 && values_.size() == codes.size()) runs_.clear();
}

void Shuffler::take(const Codes& codes, Count position) {
  if (codes.values[position] == codes.gap()) return;
  values_.push_back(codes.values[position]);
  if (runs_.empty() || runs_.back().end != position) runs_.push_back({position, position});
  ++runs_.back().end;
}

void Shuffler::draw(Random& random, Code* out, Workers& workers) const {
  constexpr Count kValuesPerCheck = Count{1} << 20U;
  std::vector<Code> apart(runs_.empty() ? 0 : values_.size());
  Code* values = runs_.empty() ? out : apart.data();
  std::copy(values_.begin(), values_.end(), values);
  Count begin = 0;
  for (const Count end : set_ends_) {
    shuffle(values + begin, end - begin, random, workers);
    if (begin / kValuesPerCheck != end / kValuesPerCheck) workers.checkpoint();
    begin = end;
  }
  for (const Run& run : runs_) {
    std::copy_n(values, run.end - run.begin, out + run.begin);
    values += run.end - run.begin;
  }
}

}  // namespace storedinfo
