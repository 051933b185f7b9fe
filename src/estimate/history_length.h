#pragma once

#include "binning/layout.h"

namespace storedinfo {

// The number of past values, from 1 to `most`, that BIC keeps in a linear forecast of a series.
std::size_t history_length(const float* scores, const Layout& layout, std::size_t most);

}  // namespace storedinfo
