#include "estimate/conditional.h"

#include <cmath>
#include <utility>

#include "tables/joint_table.h"

namespace storedinfo {
namespace {

// Calls `visit(tally, first entry, end of entries)` for each known state.
template <typename Visit>
void for_each_slice(const JointTable& table, Workers& workers, Visit visit) {
  const CountLogTable& logs = CountLogTable::get();
  Positions rows;
  Positions columns(table.columns());
  const Entry* first = table.entries().data();
  for (std::size_t slice = 0; slice < table.slice_ends().size(); ++slice) {
    if ((slice + 1) % (16 * kChunk) == 0) workers.checkpoint();
    const Entry* end = table.entries().data() + table.slice_ends()[slice];
    Count last_row = 0;
    for (const Entry* entry = first; entry != end; ++entry)
      last_row = std::max(last_row, entry->row);
    rows.assign(last_row + 1, 0);
    std::fill(columns.begin(), columns.end(), 0);
    CountSums cells;
    for (const Entry* entry = first; entry != end; ++entry) {
      rows[entry->row] += entry->count;
      columns[entry->column] += entry->count;
      cells += logs.weighted(entry->count);
    }
    visit(tally_of({rows.data(), rows.size()}, {columns.data(), columns.size()}, cells), first,
          end);
    first = end;
  }
}

TableScore score_with_blocks(const JointTable& table, Workers& workers) {
  TableScore score;
  std::vector<float> influences(table.cells());
  for_each_slice(table, workers, [&](const Tally& tally, const Entry* entry, const Entry* end) {
    score.add_slice(tally);
    for (; entry != end; ++entry) {
      influences[entry->cell] =
          static_cast<float>(Tally::cell_influence(entry->count) + tally.row_influence(entry->row) +
                             tally.column_influence(entry->column));
    }
  });
  const auto mean = static_cast<float>(score.mean_influence());
  for (const Entry& entry : table.entries()) influences[entry.cell] -= mean;
  const std::vector<double> sums = table.sum_blocks(influences, workers);
  std::copy(sums.begin(), sums.end(), score.block_sums.emplace().begin());
  return score;
}

Positions whole(std::size_t begin, std::size_t end) {
  return {static_cast<Count>(begin), static_cast<Count>(end)};
}

double cost_of(const Question& question, const TablePlan& plan) {
  return static_cast<double>(question.layout().size + 3000 * plan.ends.size());
}

TableMean mean_by(const TablePlan& plan, const Question& question, Workers& workers) {
  const auto score = [&](std::size_t begin, std::size_t end, TableMean* mean) {
    if (plan.by_blocks) {
      const JointTable table(question, cut_blocks(*question.target, begin, end), workers);
      return mean->add(score_with_blocks(table, workers));
    }
    TableScore own;
    for_each_slice(JointTable(question, whole(begin, end), workers), workers,
                   [&](const Tally& tally, auto /*first*/, auto /*end*/) { own.add_slice(tally); });
    mean->add(own);
  };
  return over_tables(plan, 1, cost_of(question, plan), workers, score)[0];
}

// Whether the step from coarse bins to fine ones mattered, or will if the next has a `share` of its
// effect. If the finer bins tell some bits about the target, and as many about the source, the
// coarser let about the square of that pass for information.
bool matters(const Estimate& coarse, const Estimate& fine, double share) {
  const double told = share * std::max(coarse.corrected_entropy - fine.corrected_entropy, 0.0);
  const double fall = share * (coarse.bits - fine.bits);
  return fall > std::max(fine.se / 2, 1e-4) || 2 * kLn2 * told * told > std::max(fine.se / 8, 1e-4);
}

// A condition may act differently in each session, and a table that joins sessions takes that for
// information. Their own tables are sparse and read low, but are fair where there is none. If those
// hold clearly less, this is how far the estimate lies above their reach. Shorter sessions are not
// joined at all if they differ so.
double added_by_joining(const Question& question, const Estimate& joined, Workers& workers) {
  const Layout& layout = question.layout();
  const auto is_given = [](const Term& term) { return term.back == 0; };
  if (std::none_of(question.known.begin(), question.known.end(), is_given) ||
      layout.stratum_rows() < std::max(kLeastAlone, question.cells() / 4) ||
      2 * joined.tables > static_cast<double>(layout.stratum_ends.size())) {
    return 0;
  }
  const auto [bits, se] = sparse_information(question, {layout.stratum_ends, false}, workers);
  return joined.bits - bits > 2 * se ? joined.bits - bits + 2 * se : 0;
}

}  // namespace

// Doubling a measurement's bins at least halves what they hide. So what is left is no more than
// what the last doubling took away.
Answer answer(const Question& asked, Workers& workers) {
  const TablePlan plan = plan_tables(asked);
  Answer found{{asked}, {}};
  const auto estimate_of = [&](const Question& question, const TablePlan& tables) {
    return mean_by(tables, question, workers).estimate(asked, tables);
  };
  Estimate& estimate = found.estimate = estimate_of(asked, plan);
  if (std::isnan(estimate.bits)) return found;
  const double from_joining = estimate.leak_bound = added_by_joining(asked, estimate, workers);
  if (!coarser(asked)) return found;
  const auto in_half_the_bins = [&] {
    return estimate_of(coarser(found.question).value_or(asked), {plan.ends, false});
  };
  Estimate coarse = in_half_the_bins();
  while (matters(coarse, estimate, 1.0 / 3)) {
    std::optional<Refined> next = finer(found.question, estimate.pairs / estimate.tables, workers);
    if (!next) break;
    const Estimate fine = estimate_of(next->question, plan);
    if (!matters(estimate, fine, 1.5)) break;
    static_cast<Refined&>(found) = std::move(*next);
    coarse = std::exchange(estimate, fine);
  }
  if (!found.own.empty()) coarse = in_half_the_bins();
  estimate.leak_bound = std::max(coarse.bits - estimate.bits, from_joining);
  return found;
}

Refined with_settled_bins(const Question& asked, Workers& workers) {
  if (!coarser(asked)) return {asked};
  Answer found = answer(asked, workers);
  return {std::move(found.question), std::move(found.own)};
}

std::pair<double, double> sparse_information(const Question& question, const TablePlan& plan,
                                             Workers& workers) {
  return mean_by(plan, question, workers).bits_and_se(plan.by_blocks);
}

double pooled_plugin(const Question& question, Workers& workers) {
  double nats = 0;
  double pairs = 0;
  for_each_slice(JointTable(question, whole(0, question.layout().size), workers), workers,
                 [&](const Tally& tally, auto /*first*/, auto /*end*/) {
                   nats += tally.plugin();
                   pairs += tally.pairs;
                 });
  return nats / (pairs * kLn2);
}

Estimate local_information(const Question& asked, bool corrected, double none, double* out,
                           Workers& workers) {
  const Refined settled = with_settled_bins(asked, workers);
  const Question& question = settled.question;
  const TablePlan plan = plan_tables(asked);
  const auto score = [&](std::size_t begin, std::size_t end, TableMean* mean) {
    // The blocks only let threads share the counting.
    const JointTable table(question, cut_blocks(*question.target, begin, end), workers);
    TableScore own;
    std::vector<double> values(table.cells(), none);
    for_each_slice(table, workers, [&](const Tally& tally, const Entry* entry, const Entry* last) {
      own.add_slice(tally);
      for (; entry != last; ++entry) {
        const double expected = static_cast<double>(tally.row_totals.counts[entry->row]) *
                                tally.column_totals.counts[entry->column] / tally.pairs;
        values[entry->cell] = std::log2(entry->count / expected);
      }
    });
    const double bias =
        corrected ? (own.plugin - own.capped(own.corrected)) / (own.pairs * kLn2) : 0;
    for (const Entry& entry : table.entries()) values[entry.cell] -= bias;
    std::fill(out + begin, out + std::min(begin + question.span(), end), none);
    table.spread(values, out, workers);
    mean->add(own);
  };
  const Estimate estimate =
      over_tables(plan, 1, cost_of(question, plan), workers, score)[0].estimate(asked, plan);
  if (corrected && std::isnan(estimate.bits)) std::fill_n(out, question.layout().size, none);
  return estimate;
}

}  // namespace storedinfo
