#pragma once

#include <atomic>

// A kernel is one plain loop that is compiled twice: for any processor, and for AVX2. Neither copy
// fuses or reorders arithmetic, so both give the same bits. GCC may leave a kernel that returns a
// double untuned, so a hot one writes its result through a capture.

#if defined(__GNUC__) && !defined(__clang__)
// At R's -O2, GCC vectorises few loops, and none that select between doubles.
#define STOREDINFO_KERNEL gnu::flatten, gnu::optimize("O3", "no-trapping-math")
#else
#define STOREDINFO_KERNEL gnu::flatten
#endif

namespace storedinfo {

// Tests turn this off to run the portable kernels.
inline std::atomic<bool> avx2_allowed{true};

template <typename Kernel>
[[STOREDINFO_KERNEL]] auto run_portable(Kernel kernel) {
  return kernel();
}

// On Windows, GCC misaligns the stack for AVX2.
#if defined(__x86_64__) && !defined(_WIN32)

template <typename Kernel>
[[STOREDINFO_KERNEL, gnu::target("avx2")]] auto run_avx2(Kernel kernel) {
  return kernel();
}

inline bool uses_avx2() {
  return avx2_allowed.load(std::memory_order_relaxed) && __builtin_cpu_supports("avx2");
}

template <typename Kernel>
auto tuned(Kernel kernel) {
  return uses_avx2() ? run_avx2(kernel) : run_portable(kernel);
}

#else

inline bool uses_avx2() { return false; }

template <typename Kernel>
auto tuned(Kernel kernel) {
  return run_portable(kernel);
}

#endif

}  // namespace storedinfo
