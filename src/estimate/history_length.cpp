#include "estimate/history_length.h"

#include <cmath>

#include "estimate/least_squares.h"
#include "support/counts.h"
#include "support/tuned.h"

namespace storedinfo {
namespace {

struct Run {
  Count begin;
  Count end;
  Count stratum;
};

// The runs of rows that no gap or break interrupts.
std::vector<Run> unbroken_runs(const float* scores, const Layout& layout) {
  std::vector<Run> runs;
  Count begin = 0;
  Count stratum = 0;
  for (const Count end : layout.stretch_ends) {
    while (begin < end) {
      const float* gap =
          std::find_if(scores + begin, scores + end, [](float score) { return std::isnan(score); });
      const auto stop = static_cast<Count>(gap - scores);
      if (stop > begin) runs.push_back({begin, stop, stratum});
      begin = std::min(stop + 1, end);
    }
    if (end == layout.stratum_ends[stratum]) ++stratum;
  }
  return runs;
}

// Adds the sums and products of each value with its `most` predecessors. Those at longer lags
// differ from the first only by the ends of the run.
void add_lagged(const float* first, std::size_t events, std::size_t most, arma::mat& products,
                double* sums) {
  const float* last = first + events;
  for (std::size_t apart = 0; apart <= most; ++apart) {
    double product = tuned([=] {
      return sum_exactly(events, [first, earlier = first - apart](std::size_t i) {
        return static_cast<double>(first[i]) * earlier[i];
      });
    });
    for (std::size_t lag = 0; lag + apart <= most; ++lag) {
      const auto pair = [=](const float* end) {
        return static_cast<double>(*(end - lag)) * *(end - lag - apart);
      };
      if (lag > 0) product += pair(first) - pair(last);
      products.at(lag, lag + apart) += product;
    }
  }
  double sum = tuned([=] { return sum_exactly(events, [=](auto i) { return first[i]; }); });
  for (std::size_t lag = 0; lag <= most; ++lag) {
    if (lag > 0) sum += static_cast<double>(*(first - lag)) - *(last - lag);
    sums[lag] += sum;
  }
}

}  // namespace

std::size_t history_length(const float* scores, const Layout& layout, std::size_t most) {
  constexpr std::size_t kRowsPerLag = 4;  // The longest run keeps most of its events.
  const std::vector<Run> runs = unbroken_runs(scores, layout);
  std::size_t longest = 0;
  for (const Run& run : runs) longest = std::max<std::size_t>(longest, run.end - run.begin);
  most = std::min(most, longest / kRowsPerLag);
  if (most < 2) return 1;

  arma::mat products(most + 1, most + 1, arma::fill::zeros);
  arma::mat sums(most + 2, layout.stratum_ends.size(), arma::fill::zeros);
  for (const Run& run : runs) {
    if (run.end - run.begin <= most) continue;
    const std::size_t events = run.end - run.begin - most;
    add_lagged(scores + run.begin + most, events, most, products, sums.colptr(run.stratum));
    sums.at(most + 1, run.stratum) += static_cast<double>(events);
  }
  const double events = arma::accu(sums.row(most + 1));
  const arma::vec squares = products.diag();
  centre(products, sums);

  std::size_t best = 1;
  double least = kInfinity;
  for (arma::uword lag = 1; lag <= most; ++lag) {
    sweep(products, lag, squares[lag]);
    const double left = std::max(products.at(0, 0), kExplained * squares[0]);
    const double criterion = events * std::log(left) + lag * std::log(events);
    if (criterion < least) best = lag;
    least = std::min(least, criterion);
  }
  return best;
}

}  // namespace storedinfo
