// Which rows make up each of a question's tables.
#pragma once

#include "tables/joint.h"

namespace storedinfo {

// The standard error of a table comes from this many consecutive blocks of its rows.
constexpr std::size_t kBlocks = 16;

struct TablePlan {
  Positions ends;
  // With many tables, their differences give the standard error. With few, each is cut into blocks.
  bool by_blocks = true;
  // The plan is sure to be the same for any question that differs only in a span up to this.
  double steady_span = -1;

  bool operator==(const TablePlan& other) const {
    return by_blocks == other.by_blocks && ends == other.ends;
  }
};

// A table for each stratum. Those with under one event a cell join their neighbours, unless the
// strata differ.
TablePlan plan_tables(const Question& question);

// kBlocks + 1 positions that cut some rows into blocks with about equal shares of usable values.
Positions cut_blocks(const Binned& binned, std::size_t begin, std::size_t end);

}  // namespace storedinfo
