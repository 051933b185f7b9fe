#include "sequence/history.h"

#include <cmath>

#include "estimate/conditional.h"

namespace storedinfo {
namespace {

// An older value reveals what the bins hide of the more recent ones, so that one step of memory
// seems to reach further. This finds how much of a gain that could be.
class RecentLeak {
 public:
  RecentLeak(const Series& series, const Binned& binned, const BinRule& rule)
      : series_(series), binned_(binned), rule_(rule) {}

  // `recent` is the bits that the more recent values tell.
  double of(const Question& oldest, const Estimate& gain, double recent, Workers& workers) {
    // A Gaussian series leaks a twentieth of the square of those bits.
    const double most = recent * recent / 4;
    const double clear = gain.bits - 2 * gain.se;
    const bool in_doubt = clear > 0 && clear < most;
    if (!in_doubt || binned_.origin != Binned::Origin::kDefaultBins) return 0;
    const double affordable = gain.pairs / gain.tables / kLeastPerCell;
    if (kFiner * oldest.cells() > affordable) return most;
    if (!finer_) finer_ = bin_finer(series_, *binned_.codes.layout, rule_, workers);
    Question sharper = oldest;
    for (Term& term : sharper.known) {
      if (term.binned == &binned_ && kFiner * sharper.cells() <= affordable) term.binned = &*finer_;
    }
    const auto [bits, se] = sparse_information(sharper, plan_tables(oldest), workers);
    // The finer bins hide a little too, and their estimate is the noisier.
    return std::clamp(1.25 * (gain.bits - bits) + 2 * (se - gain.se), 0.0, most);
  }

 private:
  const Series& series_;
  const Binned& binned_;
  const BinRule& rule_;
  std::optional<Binned> finer_;
};

}  // namespace

std::vector<HistoryEstimate> history_profile(const Series& series, const Binned& binned,
                                             const BinRule& rule, const Positions& depths,
                                             const Terms& given, Workers& workers) {
  std::vector<HistoryEstimate> estimates;
  RecentLeak leak(series, binned, rule);
  for (const Count depth : depths) {
    workers.checkpoint();
    Question whole{{}, &binned, given};
    for (Count back = 1; back <= depth; ++back) whole.source.push_back({&binned, back});
    const Estimate estimate = conditional_information(whole, workers);
    Estimate gain = estimate;
    if (depth > 1 && !std::isnan(estimate.bits)) {
      Question oldest{{whole.source.back()}, &binned, given};
      oldest.known.insert(oldest.known.end(), whole.source.begin(), whole.source.end() - 1);
      gain = conditional_information(oldest, workers);
      gain.leak_bound += leak.of(oldest, gain, estimate.bits - gain.bits, workers);
    }
    estimates.push_back({estimate, gain});
  }
  return estimates;
}

}  // namespace storedinfo
