#include "tables/joint_table.h"

#include <numeric>
#include <utility>

#include "support/counts.h"

namespace storedinfo {
namespace {

constexpr double kMostDenseCells = 65000;
constexpr double kNanosecondsPerEvent = 0.6;
constexpr std::size_t kRowsPerCheck = kChunk * kChunk;

}  // namespace

JointTable::JointTable(const Question& question, Positions blocks, Workers& workers)
    : terms_(question.terms()),
      span_(question.span()),
      columns_(question.target->codes.bins),
      blocks_(std::move(blocks)) {
  const double rows = blocks_.back() - blocks_.front();
  if (states_of(terms_) <= std::min(kMostDenseCells, 1024 + 16 * rows)) {
    count_dense(question, workers);
  } else {
    count_sparse(question, workers);
  }
}

template <typename Visit>
void JointTable::visit_cells(std::size_t begin, std::size_t end, Workers& workers,
                             Visit visit) const {
  for (std::size_t at = begin; at < end; at += kRowsPerCheck) {
    if (at > begin) workers.checkpoint();
    const std::size_t stop = std::min(end, at + kRowsPerCheck);
    if (!states_) {
      visit_words(terms_, span_, at, stop, static_cast<std::uint16_t>(cells_ - 1), visit);
      continue;
    }
    const Positions& numbers = states_->numbers();
    const std::size_t last = std::min(stop, blocks_.front() + numbers.size());
    if (at < last) visit(&numbers[at - blocks_.front()], last - at, at);
  }
}

void JointTable::count_dense(const Question& question, Workers& workers) {
  cells_ = static_cast<std::size_t>(states_of(terms_)) + 1;
  const std::size_t rows = blocks_.back() - blocks_.front();
  // A table for each block saves a second pass over the events, unless the tables are the larger.
  const std::size_t blocks = blocks_.size() - 1;
  const std::size_t count = blocks * cells_ <= rows ? blocks : 1;
  by_block_.zeros(cells_, count);
  workers.run(count, kNanosecondsPerEvent * static_cast<double>(rows), [&](std::size_t i, auto) {
    Count* counts = by_block_.colptr(i);
    const std::size_t end = count == 1 ? blocks_.back() : blocks_[i + 1];
    // A second copy of a small table spares a run of one word from waiting on one counter.
    Positions spare(end - blocks_[i] > 16 * cells_ ? cells_ : 0);
    Count* other = spare.empty() ? counts : spare.data();
    visit_cells(blocks_[i], end, workers, [&](const auto* cells, std::size_t size, auto /*at*/) {
      increment(cells, size, std::array{counts, other, counts, other});
    });
    add_counts(spare.data(), spare.size(), counts);
  });
  Positions totals(by_block_.colptr(0), by_block_.colptr(0) + cells_);
  tuned([&] {
    for (std::size_t i = 1; i < count; ++i) add_counts(by_block_.colptr(i), cells_, totals.data());
  });

  const auto sources = static_cast<Count>(states_of(question.source));
  entries_.reserve(std::min(cells_, rows));
  for (Count cell = 0; cell + 1 < cells_;) {
    for (Count column = 0; column < columns_; ++column) {
      for (Count row = 0; row < sources; ++row, ++cell) {
        if (totals[cell] > 0) entries_.push_back({cell, totals[cell], row, column});
      }
    }
    if (entries_.size() > begin_of(slice_ends_, slice_ends_.size())) {
      slice_ends_.push_back(static_cast<Count>(entries_.size()));
    }
  }
}

void JointTable::count_sparse(const Question& question, Workers& workers) {
  States& states = states_.emplace(span_, blocks_.front(), blocks_.back(), question.layout().size);
  states.refine(question.known, workers);
  Positions starts(states.count() + 2);
  Positions rows_in_slice(states.count() + 1);
  const Positions slice_of_row = states.refine(question.source, workers);
  const Positions row_of_cell = states.refine({{question.target, 0}}, workers);
  cells_ = states.count() + 1;

  Positions counts(cells_);
  visit_cells(blocks_.front(), blocks_.back(), workers, [&](const auto* cells, auto size, auto) {
    for (std::size_t i = 0; i < size; ++i) ++counts[cells[i]];
  });
  Positions place_of_row(slice_of_row.size());
  for (std::size_t row = 1; row < slice_of_row.size(); ++row) {
    place_of_row[row] = rows_in_slice[slice_of_row[row]]++;
  }
  // A counting sort puts each slice's cells together.
  workers.checkpoint();
  for (Count cell = 1; cell < cells_; ++cell) ++starts[slice_of_row[row_of_cell[cell]] + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  entries_.resize(cells_ - 1);
  for (Count cell = 1; cell < cells_; ++cell) {
    if (cell % kRowsPerCheck == 0) workers.checkpoint();
    const Count row = row_of_cell[cell];
    entries_[starts[slice_of_row[row]]++] = {cell, counts[cell], place_of_row[row],
                                             states.last_words()[cell]};
  }
  starts.erase(std::unique(starts.begin(), starts.end()), starts.end());
  slice_ends_.assign(starts.begin() + 1, starts.end());
}

std::vector<double> JointTable::sum_blocks(const std::vector<float>& by_cell,
                                           Workers& workers) const {
  std::vector<double> sums(blocks_.size() - 1);
  const bool counted = by_block_.n_cols == sums.size();
  const double work =
      counted ? static_cast<double>(by_block_.n_elem) : blocks_.back() - blocks_.front();
  workers.run(sums.size(), kNanosecondsPerEvent * work + 1, [&](std::size_t block, auto) {
    if (counted) {
      sums[block] =
          tuned([&] { return weigh_counts(by_block_.colptr(block), cells_, by_cell.data()); });
      return;
    }
    visit_cells(blocks_[block], blocks_[block + 1], workers,
                [&](const auto* cells, auto size, auto) {
                  sums[block] += tuned([&] { return weigh_cells(cells, size, by_cell.data()); });
                });
  });
  return sums;
}

void JointTable::spread(const std::vector<double>& by_cell, double* out, Workers& workers) const {
  const std::size_t first = blocks_.front();
  Parts(blocks_.back() - first, 1, workers).run([&](const Part& part) {
    // The last positions start no event, and their targets' rows belong to the next table.
    const std::size_t end =
        std::min(first + part.end, blocks_.back() - std::min<std::size_t>(span_, blocks_.back()));
    visit_cells(first + part.begin, end, workers,
                [&](const auto* cells, auto size, std::size_t at) {
                  for (std::size_t i = 0; i < size; ++i) out[at + span_ + i] = by_cell[cells[i]];
                });
  });
}

}  // namespace storedinfo
