#include "tables/pairs.h"

#include <numeric>
#include <utility>

#include "support/counts.h"
#include "tables/sliding.h"

namespace storedinfo {
namespace {

// Rough costs in nanoseconds, which decide only whether threads are used.
constexpr double kPerPair = 0.45;
constexpr double kPerTable = 1000;
constexpr double kPerCell = 14;

// The tables of one batch of lags take at most 8 MB.
constexpr std::size_t kBatchCounts = std::size_t{1} << 21U;

// The codes of a longer series leave the cache between one lag and the next.
constexpr std::size_t kRowsInCache = std::size_t{1} << 22U;

// The cells of a cube with this side can be numbered in 16 bits, and fit the second-level cache.
constexpr std::size_t kWidestCube = 32;

// Beyond one for each of its cells, the rows that repay making a cube and counting its ends apart.
constexpr std::size_t kRowsPerCube = 4 * kChunk;

constexpr std::size_t kNoLag = std::numeric_limits<std::size_t>::max();

void count_lag(const Codes& codes, std::size_t lag, std::size_t begin, std::size_t end,
               Count* table) {
  tuned([&codes, lag, begin, end, table] {
    visit_pairs(codes, lag, begin, end, [table](const Cell* cells, std::size_t size, std::size_t) {
      increment(cells, size, table);
    });
  });
}

// The values at t, t + a and t + c hold pairs at lags a, c and c - a, so one increment of a cube
// counts three lags: `inner`, `outer` and `between`. Members are positions in the list of lags, and
// `outer` alone is a plain pass.
struct Pass {
  std::size_t outer;
  std::size_t inner = kNoLag;
  std::size_t between = kNoLag;
};

std::size_t cube_size(const Codes& codes) { return codes.side() * codes.side() * codes.side(); }

std::vector<Pass> plan_passes(const Positions& lags, bool cubes) {
  if (lags.size() == 1) return {{0}};
  std::vector<Pass> passes;
  std::vector<std::size_t> left(lags.size());
  std::iota(left.begin(), left.end(), 0);
  std::sort(left.begin(), left.end(), [&](auto a, auto b) { return lags[a] < lags[b]; });
  std::vector<std::size_t> alone;
  while (!left.empty()) {
    Pass pass{left.back()};
    left.pop_back();
    // The split nearest the middle leaves the short lags to complete later triples.
    for (std::size_t low = 0, high = left.size(); cubes && low + 1 < high;) {
      const std::size_t sum = std::size_t{lags[left[low]]} + lags[left[high - 1]];
      if (sum == lags[pass.outer]) pass = {pass.outer, left[low], left[high - 1]};
      sum < lags[pass.outer] ? ++low : --high;
    }
    if (pass.inner == kNoLag) {
      alone.push_back(pass.outer);
      continue;
    }
    for (const std::size_t used : {pass.inner, pass.between}) {
      left.erase(std::find(left.begin(), left.end(), used));
    }
    passes.push_back(pass);
  }
  for (std::size_t i = 0; i < alone.size(); ++i) {
    passes.push_back({alone[i]});
    if (cubes && i + 1 < alone.size()) passes.back().inner = alone[++i];
  }
  return passes;
}

// The first and last values become gaps if they lie outside the middle one's stretch.
void count_triples(const Codes& codes, std::size_t inner, std::size_t outer, std::size_t begin,
                   std::size_t end, Count* cube) {
  tuned([&codes, side = static_cast<Cell>(codes.side()), inner, outer, begin, end, cube] {
    std::array<Cell, kChunk> cells;
    std::array<CodeChunk, 2> buffers;
    for (std::size_t at = begin; at < end; at += kChunk) {
      const std::size_t size = std::min(kChunk, end - at);
      const Code* values = codes.values + at;
      const Code* first = mask_breaks(codes, at, inner, values, size, buffers[0]);
      const Code* last =
          mask_breaks(codes, at + inner, outer - inner, values + outer, size, buffers[1]);
      for (std::size_t i = 0; i < size; ++i) {
        cells[i] = static_cast<Cell>((last[i] * side + values[i + inner]) * side + first[i]);
      }
      increment(cells.data(), size, cube);
    }
  });
}

void fold_cube(const Count* cube, std::size_t side, Count* inner, Count* outer, Count* between) {
  tuned([=] {
    for (std::size_t last = 0; last < side; ++last) {
      const Count* slice = cube + last * side * side;
      add_counts(slice, side * side, inner);
      for (std::size_t middle = 0; middle < side; ++middle) {
        const Count* firsts = slice + middle * side;
        add_counts(firsts, side, outer + last * side);
        if (between == nullptr) continue;
        between[last * side + middle] += std::accumulate(firsts, firsts + side, Count{0});
      }
    }
  });
}

// Counts the lags of a pass over some rows: by cube, and plainly at its ends.
template <typename TableOf>
void count_pass(const Codes& codes, const Positions& lags, const Pass& pass, std::size_t begin,
                std::size_t end, TableOf table_of) {
  const std::size_t outer = lags[pass.outer];
  if (pass.inner == kNoLag) return count_lag(codes, outer, begin, end, table_of(pass.outer));

  const std::size_t inner = lags[pass.inner];
  Count* between = pass.between == kNoLag ? nullptr : table_of(pass.between);
  const std::size_t stop = end - std::min(outer, end - begin);
  std::vector<Count> cube(cube_size(codes));
  count_triples(codes, inner, outer, begin, stop, cube.data());
  fold_cube(cube.data(), codes.side(), table_of(pass.inner), table_of(pass.outer), between);
  count_lag(codes, inner, stop, end, table_of(pass.inner));
  count_lag(codes, outer, stop, end, table_of(pass.outer));
  if (between == nullptr) return;
  // The pairs between the later two values start `inner` further on.
  count_lag(codes, outer - inner, begin, std::min(begin + inner, end), between);
  count_lag(codes, outer - inner, stop + inner, end, between);
}

bool cubes_pay(const Codes& codes, const Positions& blocks) {
  return codes.side() <= kWidestCube &&
         (blocks.back() - blocks.front()) / (blocks.size() - 1) >= cube_size(codes) + kRowsPerCube;
}

std::vector<Table> count_batch(const Codes& codes, const Positions& lags, const Positions& blocks,
                               Workers& workers) {
  const std::size_t count = blocks.size() - 1;
  const std::size_t rows = blocks.back() - blocks.front();
  std::vector<Table> tables(lags.size());
  for (Table& table : tables) table.zeros(codes.side() * codes.side(), count);
  const bool sliding = sliding_pays(codes, lags);
  const std::vector<Pass> passes =
      sliding ? std::vector<Pass>() : plan_passes(lags, cubes_pay(codes, blocks));
  const std::size_t each = sliding ? 1 : passes.size();
  const std::size_t steps = sliding ? sliding_passes(lags) : each;
  const double cost = kPerPair * static_cast<double>(rows * steps);
  // Tasks go block by block, so every lag is counted while a block is in cache.
  workers.run(count * each, cost, [&](std::size_t task, std::size_t /*worker*/) {
    const std::size_t block = task / each;
    for (std::size_t begin = blocks[block]; begin < blocks[block + 1]; begin += kRowsPerCheck) {
      if (begin > blocks[block]) workers.checkpoint();
      const std::size_t end = std::min<std::size_t>(begin + kRowsPerCheck, blocks[block + 1]);
      if (sliding) {
        count_sliding(codes, lags, begin, end, tables, block);
      } else {
        count_pass(codes, lags, passes[task % each], begin, end,
                   [&](std::size_t lag) { return tables[lag].colptr(block); });
      }
    }
  });
  return tables;
}

}  // namespace

void for_each_table(const Codes& codes, const Positions& lags, const Positions& blocks,
                    double fitting, Workers& workers,
                    const std::function<void(std::size_t, const Table&)>& use) {
  const std::size_t cells = codes.side() * codes.side();
  const std::size_t count = blocks.size() - 1;
  const std::size_t rows = blocks.back() - blocks.front();
  // Counting several lags together pays if they can share increments, or if the series is too long
  // to stay in cache from one lag to the next.
  const Positions leading(lags.data(), lags.data() + std::min(lags.size(), kMostSlidingLags));
  const bool together =
      sliding_pays(codes, leading) || cubes_pay(codes, blocks) || rows > kRowsInCache;
  const std::size_t width =
      together ? std::clamp<std::size_t>(kBatchCounts / (cells * count), 1, kMostSlidingLags) : 1;
  const double per_table = kPerTable + kPerCell * static_cast<double>(cells) + fitting;
  const double per_lag = kPerPair * static_cast<double>(rows) + per_table;
  // Threads share out single lags, or else the blocks of each batch.
  const double cost = width == 1 ? per_lag * static_cast<double>(lags.size()) : 0;
  workers.run((lags.size() + width - 1) / width, cost, [&](std::size_t batch, std::size_t) {
    const std::size_t first = batch * width;
    const Positions some(&lags[first], lags.data() + std::min(first + width, lags.size()));
    const std::vector<Table> tables = count_batch(codes, some, blocks, workers);
    workers.run(tables.size(), per_table * static_cast<double>(tables.size()),
                [&](std::size_t i, std::size_t /*worker*/) { use(first + i, tables[i]); });
  });
}

Table count_pairs(const Codes& codes, Count lag, Workers& workers) {
  const auto size = static_cast<Count>(codes.size());
  return add_blocks(count_batch(codes, {lag}, {0, size / 2, size}, workers).front(), codes.side());
}

Table add_blocks(const Table& by_block, std::size_t side) {
  Table total(by_block.memptr(), side, side);
  tuned([&by_block, out = total.memptr(), size = side * side] {
    for (arma::uword block = 1; block < by_block.n_cols; ++block) {
      add_counts(by_block.colptr(block), size, out);
    }
  });
  return total;
}

}  // namespace storedinfo
