// Counting the events of any question: a pooled table for each known state, and each stratum's
// margins.
#pragma once

#include "tables/margins.h"
#include "tables/strata.h"

namespace storedinfo {

class EventCounts {
 public:
  // Block b holds the events whose earliest row is from blocks[b] to blocks[b + 1]. The arguments
  // must outlive the counts.
  EventCounts(const States& source, const Codes& target, const Strata& strata,
              const Positions& blocks, Workers& workers);

  TableView table(std::size_t known) const;

  // Those of the strata of one table.
  Margins margins(std::size_t known) const;

  const Positions& stratum_sizes() const { return sizes_; }

  // A weight for each event, as the sum of three parts.
  struct Weights {
    std::vector<double> cells;    // By known state, target and source.
    std::vector<double> rows;     // By stratum and source.
    std::vector<double> columns;  // By stratum and target.
  };
  Weights empty_weights() const;

  // The sum of the weights in each block.
  std::vector<double> weigh_blocks(const Weights& weights, Workers& workers) const;

  // Writes each event's weight at its target's row.
  void spread(const Weights& weights, double* out, Workers& workers) const;

 private:
  // Calls `visit(stratum, source, target, row)` on each event in some rows.
  template <typename Visit>
  void each_event(std::size_t begin, std::size_t end, Visit visit) const;

  // Calls `visit(stratum, source, target, count)` so that each event of a block is counted once.
  template <typename Visit>
  void each_count(std::size_t block, Visit visit) const;

  std::size_t block_start(std::size_t block) const;
  std::size_t cell(std::size_t stratum, std::size_t source, std::size_t target) const {
    return (table_of_[stratum] * target_.bins + target) * source_.count() + source;
  }
  double weight(const Weights& weights, std::size_t stratum, std::size_t source,
                std::size_t target) const;
  void count_cube(std::size_t block, Count* cube) const;
  void count_reused();
  void count_returns();

  const States& source_;
  const Codes& target_;
  const Strata& strata_;
  const Positions& blocks_;
  Positions table_of_;
  Positions cubes_;  // If they are small: each block's count of each stratum, source and target.
  Positions cells_;
  Positions rows_;
  Positions columns_;
  Positions sizes_;
  std::vector<Positions> reused_;  // For each of the source's terms, if they are the target's past.
  Positions returns_;              // By stratum, one event's target and the next one's source.
};

}  // namespace storedinfo
