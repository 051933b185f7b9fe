#pragma once

#include "binning/codes.h"

namespace storedinfo {

// A standard error comes from this many consecutive blocks of a group's rows.
constexpr std::size_t kBlocks = 16;

// kBlocks + 1 positions that cut a series into blocks with about equal shares of its values.
Positions cut_blocks(const Codes& codes);

inline Positions one_block(const Codes& codes) { return {0, static_cast<Count>(codes.size())}; }

}  // namespace storedinfo
