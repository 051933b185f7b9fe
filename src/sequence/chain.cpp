#include "sequence/chain.h"

#include <algorithm>
#include <numeric>

#include "support/random.h"

namespace storedinfo {

void draw_chain(const Chain& chain, std::uint64_t seed, int* states, std::size_t size,
                Workers& workers) {
  constexpr std::size_t kBetweenCheckpoints = 1U << 18U;
  const std::size_t count = chain.start.size();
  // Running totals of each set of weights. Set 0 is the start, and set i follows state i.
  std::vector<double> totals = chain.start;
  totals.insert(totals.end(), chain.weights.begin(), chain.weights.end());
  for (double* set = totals.data(); set != totals.data() + totals.size(); set += count) {
    std::partial_sum(set, set + count, set);
  }

  Random random(seed, 0);
  for (std::size_t place = 0; place < size; ++place) {
    if (place % kBetweenCheckpoints == 0) workers.checkpoint();
    const std::size_t earlier = place < chain.lag ? 0 : states[place - chain.lag];
    const double* set = totals.data() + earlier * count;
    const double drawn = random.uniform() * set[count - 1];
    states[place] = 1 + static_cast<int>(std::upper_bound(set, set + count - 1, drawn) - set);
  }
}

}  // namespace storedinfo
