// The windows inside which the drift null takes the rate to be steady.
#pragma once

#include "binning/codes.h"

namespace storedinfo {

// The default number of rows in a window.
std::size_t drift_window(const Binned& binned);

// The ends of windows of `rows` rows, which start afresh in each stretch.
Positions cut_stretches(const Layout& layout, std::size_t rows);

// The same windows, but those across which the series clearly changes are cut into single rows.
Positions steady_windows(const Codes& codes, const Positions& ends, bool symbols, Workers& workers);

}  // namespace storedinfo
