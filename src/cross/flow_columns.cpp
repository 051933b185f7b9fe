#include "cross/flow_columns.h"

#include <cstdlib>
#include <utility>

#include "binning/whole_numbers.h"
#include "tables/conditions.h"

namespace storedinfo {

FlowColumns::FlowColumns(const std::vector<Series>& series, const Layout& layout,
                         const std::vector<Pair>& pairs, const Histories& histories,
                         const BinRule& rule, Workers& workers)
    : histories_(histories), binned_(series.size()), finer_(series.size()) {
  std::vector<bool> is_source(series.size());
  std::vector<bool> is_target(series.size());
  bool needs_clock = false;  // Only a series that is paired with itself shares its clock's errors.
  for (const Pair& pair : pairs) {
    is_source[pair.from] = is_target[pair.to] = true;
    needs_clock = needs_clock || pair.from == pair.to;
  }
  double cost = 0;  // Integers are most often codes, which take little work.
  for (const Series& column : series) {
    cost += static_cast<double>(layout.size) * (column.reals != nullptr ? 2 : 0.2);
  }
  workers.run(series.size(), cost, [&](std::size_t i, std::size_t /*worker*/) {
    if (!is_source[i] && !is_target[i]) return;
    binned_[i] = (needs_clock ? bin_series : bin_unclocked)(series[i], layout, rule, workers);
    if (is_target[i] && histories.target > 0 &&
        binned_[i]->origin == Binned::Origin::kDefaultBins) {
      finer_[i] = bin_finer(series[i], layout, rule, workers);
      add_halved(*finer_[i]);
    }
  });
}

Question FlowColumns::question(Pair pair, int lag, const Terms& given) const {
  if (lag < 0) std::swap(pair.from, pair.to);
  Question question{{}, &*binned_[pair.to]};
  for (Count i = 0; i < histories_.source; ++i) {
    question.source.push_back({&*binned_[pair.from], static_cast<Count>(std::abs(lag)) + i});
  }
  for (Count back = 1; back <= histories_.target; ++back) {
    const bool finer = back == 1 && finer_[pair.to].has_value();
    question.known.push_back({finer ? &*finer_[pair.to] : question.target, back});
  }
  question.known.insert(question.known.end(), given.begin(), given.end());
  return question;
}

LeftOut FlowColumns::left_out(const Pair& pair) const {
  LeftOut both = binned_[pair.to]->left_out;
  if (pair.from != pair.to) both += binned_[pair.from]->left_out;
  return both;
}

}  // namespace storedinfo
