#pragma once

#include <cstddef>
#include <vector>

#include "sets/design.h"

namespace storedinfo {

// Columns of a table of trials, sorted by group and then by each of these in turn.
struct Trials {
  const int* cued;  // Does an answer count only at its own cue? Null if none does.
  const double* pool;
  const double* shown;
  const double* reported;
  const double* correct;

  bool is_cued(std::size_t row) const { return cued != nullptr && cued[row] != 0; }
  Design design(std::size_t row) const {
    return is_cued(row) ? Design::cued(pool[row], reported[row])
                        : Design(pool[row], shown[row], reported[row]);
  }
};

// Consecutive rows.
struct Rows {
  std::size_t begin;
  std::size_t end;

  double size() const { return static_cast<double>(end - begin); }
};

// Cuts rows into runs, starting a new one wherever `alike(previous, row)` fails.
template <typename Alike>
std::vector<Rows> runs_of(Rows rows, Alike alike) {
  std::vector<Rows> runs;
  for (std::size_t row = rows.begin; row < rows.end; ++row) {
    if (row == rows.begin || !alike(row - 1, row)) runs.push_back({row, row});
    ++runs.back().end;
  }
  return runs;
}

// Trials that share what the experimenter chose.
inline bool same_task(const Trials& trials, std::size_t a, std::size_t b) {
  return trials.is_cued(a) == trials.is_cued(b) && trials.pool[a] == trials.pool[b] &&
         trials.shown[a] == trials.shown[b];
}

// The paper's classes of experiments: trials that share k, g and q.
inline std::vector<Rows> classes_of(const Trials& trials, Rows rows) {
  return runs_of(rows, [&](std::size_t a, std::size_t b) {
    return same_task(trials, a, b) && trials.reported[a] == trials.reported[b];
  });
}

inline double mean_step(const double* scores, Rows rows, const Design& design) {
  double total = 0;
  for (std::size_t row = rows.begin; row < rows.end; ++row) {
    total += scores[row] - design.lowest();
  }
  return total / rows.size();
}

}  // namespace storedinfo
