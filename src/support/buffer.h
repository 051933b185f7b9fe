#pragma once

#include <cstddef>
#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace storedinfo {

template <typename Value>
using Buffer = std::unique_ptr<Value[]>;

// Room for values that are not yet filled in, as a vector's would be.
template <typename Value>
Buffer<Value> allocate(std::size_t size) {
  Buffer<Value> values(new Value[size]);
#ifdef __linux__
  // Touching a long series' small pages for the first time takes as long as binning it.
  constexpr std::size_t kHugePage = std::size_t{1} << 21U;  // 2 MB, on x86 and most of Arm.
  void* start = values.get();
  std::size_t bytes = size * sizeof(Value);
  if (bytes > 2 * kHugePage && std::align(kHugePage, kHugePage, start, bytes) != nullptr) {
    madvise(start, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
  }
#endif
  return values;
}

}  // namespace storedinfo
