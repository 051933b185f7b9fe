#include "tables/events.h"

#include <numeric>

#include "support/counts.h"
#include "support/tuned.h"

namespace storedinfo {
namespace {

// Some strata's counts of `states` each, as a matrix.
arma::mat as_matrix(const Positions& counts, std::size_t states, std::size_t first,
                    std::size_t end) {
  arma::mat matrix(states, end - first, arma::fill::none);
  std::copy_n(counts.data() + first * states, matrix.n_elem, matrix.memptr());
  return matrix;
}

}  // namespace

std::size_t EventCounts::block_start(std::size_t block) const {
  return std::min(blocks_[block] + strata_.span(), strata_.rows());
}

template <typename Visit>
void EventCounts::each_event(std::size_t begin, std::size_t end, Visit visit) const {
  strata_.each_chunk(begin, end, [&](const Count* strata, std::size_t size, std::size_t at) {
    std::array<Count, kChunk> sources;
    source_.read(at, size, sources.data());
    const Code* targets = target_.values + at;
    for (std::size_t i = 0; i < size; ++i) {
      if (strata[i] != kNone) visit(strata[i], sources[i], targets[i], at + i);
    }
  });
}

template <typename Visit>
void EventCounts::each_count(std::size_t block, Visit visit) const {
  if (cubes_.empty()) {
    return each_event(block_start(block), block_start(block + 1),
                      [&](Count stratum, Count source, Code target, std::size_t /*row*/) {
                        visit(stratum, source, target, 1);
                      });
  }
  const Count* count = &cubes_[cubes_.size() / (blocks_.size() - 1) * block];
  for (std::size_t stratum = 0; stratum < table_of_.size(); ++stratum) {
    for (std::size_t source = 0; source < source_.count(); ++source) {
      for (std::size_t target = 0; target < target_.bins; ++target) {
        visit(stratum, source, target, *count++);
      }
    }
  }
}

// The cube's last cell takes the rows that are no events.
void EventCounts::count_cube(std::size_t block, Count* cube) const {
  const auto rows = static_cast<Count>(source_.count());
  const auto columns = static_cast<Count>(target_.bins);
  const auto spare = static_cast<Count>(table_of_.size() * rows * columns);
  const auto count = [&](const Count* strata, std::size_t size, std::size_t at) {
    std::array<Count, kChunk> cells;
    source_.read(at, size, cells.data());
    tuned([=, out = cells.data(), targets = target_.values + at] {
      for (std::size_t i = 0; i < size; ++i) {
        const Count own = (strata[i] * rows + out[i]) * columns + targets[i];
        out[i] = strata[i] == kNone ? spare : own;
      }
    });
    increment(cells.data(), size, cube);
  };
  strata_.each_chunk(block_start(block), block_start(block + 1), count);
}

EventCounts::EventCounts(const States& source, const Codes& target, const Strata& strata,
                         const Positions& blocks, Workers& workers)
    : source_(source),
      target_(target),
      strata_(strata),
      blocks_(blocks),
      table_of_(strata.count()),
      cells_(strata.tables() * source.count() * target.bins),
      rows_(strata.count() * source.count()),
      columns_(strata.count() * target.bins),
      sizes_(strata.count()) {
  for (std::size_t table = 0; table < strata.tables(); ++table) {
    std::fill(table_of_.data() + strata.first_of(table),
              table_of_.data() + strata.first_of(table + 1), table);
  }
  // A cube takes one increment an event in place of three, and spares the second pass.
  const std::size_t count = blocks.size() - 1;
  const std::size_t cube = rows_.size() * target.bins + 1;
  if (2 * cube * count <= strata.rows()) {
    cubes_.resize(cube * count);
    workers.run(count, static_cast<double>(strata.rows()), [&](std::size_t block, std::size_t) {
      Positions own(cube);  // Threads would otherwise share lines of the cache.
      count_cube(block, own.data());
      std::copy(own.begin(), own.end(), &cubes_[cube * block]);
    });
  }
  for (std::size_t block = 0; block < count; ++block) {
    if (strata.rows() > kRowsPerCheck) workers.checkpoint();
    each_count(block, [&](std::size_t stratum, std::size_t row, std::size_t column, Count events) {
      cells_[cell(stratum, row, column)] += events;
      rows_[stratum * source.count() + row] += events;
      columns_[stratum * target.bins + column] += events;
    });
  }
  for (std::size_t i = 0; i < columns_.size(); ++i) sizes_[i / target.bins] += columns_[i];
  const bool own_past = source.terms().front().codes.values == target.values;
  if (!own_past || strata.count() <= strata.tables()) return;
  const Terms& known = strata.known().terms();
  const auto is_own = [&](const Term& term) { return term.codes.values == target.values; };
  std::any_of(known.begin(), known.end(), is_own) ? count_returns() : count_reused();
}

void EventCounts::count_reused() {
  const Positions strata = strata_.by_row();
  for (const Term& term : source_.terms()) {
    Positions& reused = reused_.emplace_back(columns_.size());
    for (std::size_t row = 0; row + term.back < strata.size(); ++row) {
      if (strata[row] == kNone) continue;
      reused[strata[row] * target_.bins + target_.values[row]] +=
          strata[row + term.back] == strata[row] ? 1 : 0;
    }
  }
}

// With the values in between known, one event's target is what leads back to the same state, and so
// it shows in the source of the stratum's next event.
void EventCounts::count_returns() {
  const std::size_t cells = source_.count() * target_.bins;
  // With so many states, the way back keeps no trace of the way out.
  if (static_cast<double>(cells * strata_.count()) > kMostCells) return;
  returns_.resize(cells * strata_.count());
  Positions last(strata_.count(), kNone);
  each_event(0, strata_.rows(), [&](Count stratum, Count source, Code target, std::size_t) {
    if (last[stratum] != kNone)
      ++returns_[stratum * cells + last[stratum] * source_.count() + source];
    last[stratum] = target;
  });
}

TableView EventCounts::table(std::size_t known) const {
  const std::size_t rows = source_.count();
  return {cells_.data() + known * rows * target_.bins, rows, target_.bins, rows};
}

Margins EventCounts::margins(std::size_t known) const {
  const std::size_t first = strata_.first_of(known);
  const std::size_t end = strata_.first_of(known + 1);
  Margins margins{as_matrix(rows_, source_.count(), first, end),
                  as_matrix(columns_, target_.bins, first, end)};
  if (!returns_.empty()) {
    margins.exclude_pairings(as_matrix(returns_, source_.count() * target_.bins, first, end));
  }
  if (reused_.empty()) return margins;
  arma::umat classes(source_.count(), reused_.size());
  std::vector<arma::mat> reused;
  for (std::size_t term = 0; term < reused_.size(); ++term) {
    for (std::size_t state = 0; state < source_.count(); ++state) {
      classes.at(state, term) = source_.code_in(state, term);
    }
    reused.push_back(as_matrix(reused_[term], target_.bins, first, end));
  }
  margins.exclude_own_values(classes, reused);
  return margins;
}

EventCounts::Weights EventCounts::empty_weights() const {
  return {std::vector<double>(cells_.size()), std::vector<double>(rows_.size()),
          std::vector<double>(columns_.size())};
}

double EventCounts::weight(const Weights& weights, std::size_t stratum, std::size_t source,
                           std::size_t target) const {
  return weights.cells[cell(stratum, source, target)] +
         weights.rows[stratum * source_.count() + source] +
         weights.columns[stratum * target_.bins + target];
}

std::vector<double> EventCounts::weigh_blocks(const Weights& weights, Workers& workers) const {
  std::vector<double> sums(blocks_.size() - 1);
  const auto cost = static_cast<double>(cubes_.empty() ? strata_.rows() : cubes_.size());
  workers.run(sums.size(), 2 * cost, [&](std::size_t block, std::size_t /*worker*/) {
    double sum = 0;
    each_count(block, [&](std::size_t stratum, std::size_t row, std::size_t column, Count events) {
      sum += events * weight(weights, stratum, row, column);
    });
    sums[block] = sum;
  });
  return sums;
}

void EventCounts::spread(const Weights& weights, double* out, Workers& workers) const {
  Parts(strata_.rows(), 2, workers).run([&](const Part& part) {
    each_event(part.begin, part.end, [&](Count stratum, Count source, Code target, auto row) {
      out[row] = weight(weights, stratum, source, target);
    });
  });
}

}  // namespace storedinfo
