// One column of a group as byte codes, from one set of edges.
#pragma once

#include "binning/encoder.h"
#include "binning/layout.h"
#include "support/buffer.h"

namespace storedinfo {

// A view of codes, cheap to copy. Surrogates swap in other values.
struct Codes {
  const Code* values;
  std::size_t bins;
  const Layout* layout;
  bool has_gaps = false;
  bool ordered = true;      // Whether a higher code means more.
  bool by_default = false;  // Whether the package chose the number of bins.

  std::size_t size() const { return layout->size; }
  Code gap() const { return static_cast<Code>(bins); }
  std::size_t side() const { return bins + 1; }

  // Whether a relation with these states can have a sign.
  bool has_direction() const { return ordered || bins <= 2; }

  Codes with(const Code* others) const {
    Codes swapped = *this;
    swapped.values = others;
    return swapped;
  }
};

struct Binned {
  Buffer<Code> storage;
  Codes codes;
  LeftOut left_out{};
  // The outer edges of quantile bins are infinite. Symbols and few values have an edge each, and
  // the last one twice.
  std::vector<double> edges{};
  bool own_states = false;  // Whether each symbol or value is a state.
};

// Symbols need no rule. Under a quantile rule, numbers keep a bin each if the bins are enough.
Binned bin_series(const Series& series, const Layout& layout, const BinRule& rule,
                  Workers& workers);

}  // namespace storedinfo
