// Which rows are events, and which events are compared with each other.
//
// An event is a value of the target whose other values all lie in its stretch and hold no gap. Each
// state of the known symbols has a table. A table's strata are its events in each session or
// window, or matched sets of those.
#pragma once

#include "tables/states.h"

namespace storedinfo {

// No analysis that a study can fill has more cells in its tables and margins.
constexpr double kMostCells = 0x1p26;

// Smaller sets would match better, but each set costs a degree of freedom.
constexpr std::size_t kSetSize = 8;

class Strata {
 public:
  // Events have `span` rows before them, and no gap in `known` or `needed`. The sessions or
  // windows end at `ends`.
  Strata(const Layout& layout, Positions ends, std::size_t span, const Terms& known,
         const Terms& needed, Workers& workers);

  // Cuts each stratum into sets of events that are alike in `values`. A row whose value is
  // missing is no longer an event.
  void match(const float* values, Workers& workers, std::size_t set_size = kSetSize);

  bool matched() const { return sets_ != nullptr; }

  // Writes the strata of at most kChunk rows from `span()` on, and kNone where there is no event.
  void read(std::size_t begin, std::size_t size, Count* out) const;

  // Calls `visit(strata, size, row)` on the rows from `begin` to `end`, a chunk at a time.
  template <typename Visit>
  void each_chunk(std::size_t begin, std::size_t end, Visit visit) const {
    std::array<Count, kChunk> strata;
    for (begin = std::max(begin, span_); begin < end; begin += kChunk) {
      const std::size_t size = std::min(kChunk, end - begin);
      read(begin, size, strata.data());
      visit(strata.data(), size, begin);
    }
  }

  Positions by_row() const;

  std::size_t rows() const { return layout_->size; }
  std::size_t span() const { return span_; }
  std::size_t tables() const { return known_.count(); }
  const States& known() const { return known_; }
  const Layout& layout() const { return *layout_; }

  // Strata are numbered table by table. With kMostCells or more, no row is an event.
  std::size_t count() const { return first_of(tables()); }
  std::size_t first_of(std::size_t table) const {
    return sets_ ? first_set_[table * ends_.size()] : table * ends_.size();
  }
  bool too_many() const { return static_cast<double>(tables() * ends_.size()) >= kMostCells; }

  // How many sessions or windows have any of the strata that `sizes` shows to hold events.
  std::size_t sessions_used(const Positions& sizes) const;

 private:
  const Layout* layout_;
  Positions ends_;
  std::size_t span_;
  States known_;
  Terms gappy_;
  Buffer<Count> sets_;   // By row, once matched.
  Positions first_set_;  // Of each stratum before matching, and then the number of sets.
};

}  // namespace storedinfo
