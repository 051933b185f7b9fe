#include "resample/surrogates.h"

#include <bitset>

namespace storedinfo {
namespace {

constexpr Count kStepsPerCheck = Count{1} << 20U;

void shuffle(Code* values, Count size, Random& random, Workers& workers) {
  for (; size > kStepsPerCheck; size -= kStepsPerCheck) {
    random.shuffle(values, size, size - kStepsPerCheck);
    workers.checkpoint();
  }
  random.shuffle(values, size);
}

}  // namespace

Shuffler::Shuffler(const Codes& codes, std::size_t window) {
  values_.reserve(codes.size);
  Count position = 0;
  for (const std::size_t session_end : codes.session_ends) {
    while (position < session_end) {
      for (const std::size_t end = std::min(position + window, session_end); position < end;
           ++position) {
        if (codes.values[position] == codes.gap()) continue;
        values_.push_back(codes.values[position]);
        if (runs_.empty() || runs_.back().end != position) runs_.push_back({position, position});
        ++runs_.back().end;
      }
      window_ends_.push_back(static_cast<Count>(values_.size()));
    }
  }
  if (values_.size() == codes.size) runs_.clear();
}

void Shuffler::draw(Random& random, Code* out, Workers& workers) const {
  std::vector<Code> apart(runs_.empty() ? 0 : values_.size());
  Code* values = runs_.empty() ? out : apart.data();
  std::copy(values_.begin(), values_.end(), values);
  Count begin = 0;
  for (const Count end : window_ends_) {
    shuffle(values + begin, end - begin, random, workers);
    if (begin / kStepsPerCheck != end / kStepsPerCheck) workers.checkpoint();
    begin = end;
  }
  for (const Run& run : runs_) {
    std::copy_n(values, run.end - run.begin, out + run.begin);
    values += run.end - run.begin;
  }
}

ChainSampler::ChainSampler(const Codes& codes) : exits_(codes.size) {
  std::array<Code, 256> state_of{};
  std::array<Count, 256> next_exit{};
  Count begin = 0;
  for (const Count end : codes.session_ends) {
    const auto first_state = static_cast<Count>(states_.size());
    std::bitset<256> seen;
    for (Count i = begin; i < end; ++i) {
      const Code code = codes.values[i];
      if (!seen[code]) {
        seen[code] = true;
        state_of[code] = static_cast<Code>(states_.size() - first_state);
        states_.push_back({0, 0, code});
      }
      if (i + 1 < end) ++states_[first_state + state_of[code]].exits;
    }
    const auto states = static_cast<Count>(states_.size() - first_state);
    for (Count state = 0, at = begin; state < states; at += states_[first_state + state++].exits) {
      states_[first_state + state].first_exit = next_exit[state] = at;
    }
    for (Count i = begin + 1; i < end; ++i) {
      exits_[next_exit[state_of[codes.values[i - 1]]]++] = state_of[codes.values[i]];
    }
    sessions_.push_back({begin, end, first_state, states, state_of[codes.values[end - 1]]});
    begin = end;
  }
}

// A walk uses every transition once if and only if the states' last exits form a tree that leads to
// the last state. Wilson's loop-erased walks draw that tree uniformly; the rest are shuffled.
void ChainSampler::order_exits(const Session& session, Code* exits, Random& random,
                               Workers& workers) const {
  const State* states = &states_[session.first_state];
  std::array<Count, 256> last_exit;
  std::bitset<256> in_tree;
  in_tree[session.last] = true;
  std::size_t steps = 0;
  for (Count start = 0; start < session.states; ++start) {
    for (Count state = start; !in_tree[state]; state = exits[last_exit[state]]) {
      last_exit[state] = states[state].first_exit + random.below(states[state].exits);
      if (++steps % kStepsPerCheck == 0) workers.checkpoint();
    }
    for (Count state = start; !in_tree[state]; state = exits[last_exit[state]]) {
      in_tree[state] = true;
    }
  }
  for (Count state = 0; state < session.states; ++state) {
    Code* own = exits + states[state].first_exit;
    Count free = states[state].exits;
    if (state != session.last) std::swap(own[--free], exits[last_exit[state]]);
    if (free > 1) shuffle(own, free, random, workers);
  }
}

void ChainSampler::draw(Random& random, Code* out, Workers& workers) const {
  std::vector<Code> exits = exits_;
  std::array<const Code*, 256> next_exit{};
  for (const Session& session : sessions_) {
    order_exits(session, exits.data(), random, workers);
    const State* states = &states_[session.first_state];
    for (Count i = 0; i < session.states; ++i) next_exit[i] = exits.data() + states[i].first_exit;
    Code state = 0;
    for (Count i = session.begin + 1, end = session.end; i < end; ++i) {
      state = *next_exit[state]++;
      out[i] = states[state].code;
      if (i % kStepsPerCheck == 0) workers.checkpoint();
    }
  }
}

}  // namespace storedinfo
