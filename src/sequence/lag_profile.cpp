#include "sequence/lag_profile.h"

#include "estimate/conditional.h"
#include "support/counts.h"
#include "tables/pairs.h"

namespace storedinfo {
namespace {

// Laid out as the table is, with 0 for gaps.
std::vector<float> influence_by_cell(const Count* table, const Tally& tally, double mean) {
  const std::size_t bins = tally.row_totals.size;
  std::array<double, kMostBins> rows;
  for (std::size_t row = 0; row < bins; ++row) rows[row] = tally.row_influence(row) - mean;
  const CountLogTable& logs = CountLogTable::get();
  std::vector<float> by_cell((bins + 1) * (bins + 1));
  for (std::size_t column = 0; column < bins; ++column) {
    const std::size_t first = column * (bins + 1);
    const double shared = tally.column_influence(column);
    for (std::size_t row = 0; row < bins; ++row) {
      by_cell[first + row] =
          static_cast<float>(logs[table[first + row]].influence + rows[row] + shared);
    }
  }
  return by_cell;
}

// `counts` has a column for each of `blocks`, or one for them all. No blocks means none are needed.
TableScore score_pairs(const Codes& codes, Count lag, const Table& counts,
                       const Positions& blocks) {
  std::optional<Table> summed;
  if (counts.n_cols > 1) summed = add_blocks(counts, codes.side());
  const Count* table = summed ? summed->memptr() : counts.memptr();
  Margins margins;
  const Tally tally = tally_pairs(table, codes.bins, margins);
  TableScore score;
  score.add_slice(tally);
  if (blocks.empty() || !score.varies) return score;

  const std::vector<float> by_cell = influence_by_cell(table, tally, score.mean_influence());
  tuned([&, influence = by_cell.data(), &sums = score.block_sums.emplace()] {
    for (std::size_t block = 0; block < kBlocks; ++block) {
      double& sum = sums[block];
      if (counts.n_cols == kBlocks) {
        sum = weigh_counts(counts.colptr(block), counts.n_rows, influence);
      } else {
        visit_pairs(codes, lag, blocks[block], blocks[block + 1],
                    [&](const Cell* cells, std::size_t size, std::size_t /*at*/) {
                      sum += weigh_cells(cells, size, influence);
                    });
      }
    }
  });
  return score;
}

// The means of lags that share a plan, and so can be counted together.
std::vector<TableMean> count_lags(const Binned& binned, const Positions& lags,
                                  const TablePlan& plan, Workers& workers) {
  const Codes& codes = binned.codes;
  const double cost =
      0.3 * static_cast<double>(lags.size() * (codes.size() + 500 * plan.ends.size()));
  return over_tables(plan, lags.size(), cost, workers, [&](auto begin, auto end, TableMean* means) {
    if (!plan.by_blocks && SmallPairs::can_count(codes, begin, end)) {
      SmallPairs pairs(codes, begin, end, lags.size() > 3);
      for (std::size_t i = 0; i < lags.size(); ++i) {
        Margins margins;
        TableScore score;
        score.add_slice(tally_pairs(pairs.at(lags[i]), margins));
        means[i].add(score);
      }
      return;
    }
    const Positions blocks = plan.by_blocks ? cut_blocks(binned, begin, end) : Positions();
    // A table for each block saves a second pass over the pairs, unless the tables are the larger.
    const bool apart = plan.by_blocks && kBlocks * codes.side() * codes.side() <= 3 * (end - begin);
    const Positions whole{static_cast<Count>(begin), static_cast<Count>(end)};
    for_each_table(codes, lags, apart ? blocks : whole, workers,
                   [&](std::size_t i, const Table& counts) {
                     means[i].add(score_pairs(codes, lags[i], counts, blocks));
                   });
  });
}

}  // namespace

Question lag_question(const Binned& binned, Count lag, const Terms& given) {
  return {{{&binned, lag}}, &binned, given};
}

std::vector<Estimate> lag_profile(const Binned& binned, const Positions& lags, const Terms& given,
                                  Workers& workers) {
  std::vector<Estimate> estimates(lags.size());
  if (!given.empty()) {
    const double cost =
        lags.size() < 4 ? 0 : static_cast<double>(lags.size() * binned.codes.size());
    workers.run(lags.size(), cost, [&](std::size_t i, std::size_t /*worker*/) {
      estimates[i] = conditional_information(lag_question(binned, lags[i], given), workers);
    });
    return estimates;
  }
  Question question = lag_question(binned, lags.front(), given);
  const auto ask = [&](std::size_t i) -> const Question& {
    question.source.front().back = lags[i];
    return question;
  };
  TablePlan next = plan_tables(question);
  for (std::size_t first = 0, end = 1; first < lags.size(); first = end++) {
    const TablePlan plan = next;
    for (; end < lags.size(); ++end) {
      if (lags[end] <= plan.steady_span) continue;
      workers.checkpoint();
      next = plan_tables(ask(end));
      if (!(next == plan)) break;
    }
    const auto means = count_lags(binned, {&lags[first], lags.data() + end}, plan, workers);
    for (std::size_t i = first; i < end; ++i)
      estimates[i] = means[i - first].estimate(ask(i), plan);
  }
  return estimates;
}

std::vector<double> pooled_profile(const Codes& codes, const Positions& lags, const Terms& given,
                                   Workers& workers) {
  std::vector<double> values(lags.size());
  if (!given.empty()) {
    const Binned binned{nullptr, codes};
    for (std::size_t i = 0; i < lags.size(); ++i) {
      workers.checkpoint();
      values[i] = pooled_plugin(lag_question(binned, lags[i], given), workers);
    }
    return values;
  }
  for_each_table(codes, lags, one_block(codes), workers, [&](std::size_t i, const Table& counts) {
    Margins margins;
    const Tally tally = tally_pairs(counts.memptr(), codes.bins, margins);
    values[i] = tally.plugin() / (tally.pairs * kLn2);
  });
  return values;
}

}  // namespace storedinfo
