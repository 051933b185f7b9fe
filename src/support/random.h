#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace storedinfo {

// SplitMix64's finaliser: spreads every input bit over the whole word.
constexpr std::uint64_t mix_bits(std::uint64_t word) {
  word = (word ^ (word >> 30U)) * 0xbf58476d1ce4e5b9ULL;
  word = (word ^ (word >> 27U)) * 0x94d049bb133111ebULL;
  return word ^ (word >> 31U);
}

// A xoshiro256++ stream that belongs to a task, so results do not depend on which thread runs it.
// Its constants are its authors' (Blackman and Vigna, 2021).
// The standard library's distributions are avoided because they differ between platforms.
class Random {
 public:
  Random(std::uint64_t seed, std::uint64_t task) {
    std::uint64_t counter = mix_bits(mix_bits(seed) + task);
    for (std::uint64_t& word : state_) word = mix_bits(counter += 0x9e3779b97f4a7c15ULL);
  }

  std::uint64_t next() {
    const std::uint64_t result = rotate(state_[0] + state_[3], 23) + state_[0];
    const std::uint64_t shifted = state_[1] << 17U;
    state_[2] ^= state_[0];
    state_[3] ^= state_[1];
    state_[1] ^= state_[2];
    state_[0] ^= state_[3];
    state_[2] ^= shifted;
    state_[3] = rotate(state_[3], 45);
    return result;
  }

  // Uniform on [0, 1).
  double uniform() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

  // Exactly uniform on 0 to bound - 1.
  std::uint32_t below(std::uint32_t bound) {
    return static_cast<std::uint32_t>(accepted((next() >> 32U) * bound, bound) >> 32U);
  }

  // With `until`, draws only the places from there up; a later call on that many finishes the job.
  template <typename Value>
  void shuffle(Value* values, std::uint32_t size, std::uint32_t until = 1) {
    Random local = *this;  // Byte writes could alias the state and force it out of registers.
    std::uint64_t left = size;
    // One word serves two draws. They are almost never near enough to 0 to be rejected.
    for (; left > until + 1; left -= 2) {
      const std::uint64_t word = local.next();
      std::uint64_t first = (word >> 32U) * left;
      std::uint64_t second = (word & kLowHalf) * (left - 1);
      if (__builtin_expect(may_reject(first, left) || may_reject(second, left), 0)) {
        first = local.accepted(first, left);
        second = local.accepted(second, left - 1);
      }
      std::swap(values[left - 1], values[first >> 32U]);
      std::swap(values[left - 2], values[second >> 32U]);
    }
    if (left > until) std::swap(values[left - 1], values[local.below(left)]);
    *this = local;
  }

 private:
  static constexpr std::uint64_t kLowHalf = 0xffffffffULL;

  static std::uint64_t rotate(std::uint64_t word, unsigned by) {
    return (word << by) | (word >> (64U - by));
  }

  // Lemire's method: the upper half of `bound` times 32 random bits is the draw, unless the lower
  // half is one of the few that would favour some draws.
  static bool may_reject(std::uint64_t product, std::uint32_t bound) {
    return static_cast<std::uint32_t>(product) < bound;
  }

  std::uint64_t accepted(std::uint64_t product, std::uint32_t bound) {
    while (may_reject(product, bound) && (product & kLowHalf) < (0U - bound) % bound) {
      product = (next() >> 32U) * bound;
    }
    return product;
  }

  std::array<std::uint64_t, 4> state_{};
};

}  // namespace storedinfo
