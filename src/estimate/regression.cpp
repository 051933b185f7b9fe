#include "estimate/regression.h"

#include <cmath>
#include <numeric>

#include "estimate/least_squares.h"
#include "support/counts.h"
#include "support/tuned.h"

namespace storedinfo {
namespace {

constexpr std::size_t kBatch = 256;  // The rows whose columns stay in cache together.
constexpr std::size_t kParts = 8;    // A fixed number, so that sums do not depend on the threads.

// Calls `use(i, value)` on a measurement at some rows.
template <typename Use>
void read(const Measurement& column, std::size_t row, std::size_t size, Use use) {
  const float* scores = column.scores + (row - column.back);
  if (column.squared) {
    for (std::size_t i = 0; i < size; ++i) use(i, static_cast<double>(scores[i]) * scores[i]);
  } else {
    for (std::size_t i = 0; i < size; ++i) use(i, scores[i]);
  }
}

// Calls `visit(begin, end, level)` on runs of rows whose events share a level.
template <typename Visit>
void each_run(const Count* levels, std::size_t size, Visit visit) {
  Count lowest = kNone;
  Count highest = 0;  // Of the levels plus one, which turns kNone into 0.
  for (std::size_t i = 0; i < size; ++i) {
    lowest = std::min(lowest, levels[i]);
    highest = std::max(highest, levels[i] + 1);
  }
  if (highest == 0) return;
  if (lowest + 1 == highest) return visit(0, size, lowest);
  for (std::size_t begin = 0, end = 1; begin < size; begin = end++) {
    while (end < size && levels[end] == levels[begin]) ++end;
    if (levels[begin] != kNone) visit(begin, end, levels[begin]);
  }
}

}  // namespace

struct Regression::Sums {
  arma::mat products;
  arma::mat by_level;  // Each column's sum, and then the count.
};

void Regression::add_rows(std::size_t begin, std::size_t end, Sums& sums, Workers& workers) const {
  const std::size_t width = columns_.size();
  sums.products.zeros(width, width);
  sums.by_level.zeros(width + 1, levels_.count());
  arma::mat batch(kBatch, width + 1, arma::fill::none);
  const auto add_batch = [&](const Count* levels, std::size_t size, std::size_t row) {
    double* counted = batch.colptr(width);
    for (std::size_t i = 0; i < size; ++i) counted[i] = levels[i] == kNone ? 0 : 1;
    for (const Measurement& column : columns_) {
      const float* scores = column.scores + (row - column.back);
      for (std::size_t i = 0; i < size; ++i) counted[i] = std::isnan(scores[i]) ? 0 : counted[i];
    }
    for (std::size_t k = 0; k < width; ++k) {
      double* own = batch.colptr(k);
      read(columns_[k], row, size,
           [=](auto i, double value) { own[i] = counted[i] > 0 ? value : 0; });
      for (std::size_t other = 0; other <= k; ++other) {
        sums.products.at(other, k) += sum_exactly(
            size, [own, theirs = batch.colptr(other)](auto i) { return own[i] * theirs[i]; });
      }
    }
    each_run(levels, size, [&](std::size_t first, std::size_t last, Count level) {
      for (std::size_t k = 0; k <= width; ++k) {
        sums.by_level.at(k, level) +=
            sum_exactly(last - first, [own = batch.colptr(k) + first](auto i) { return own[i]; });
      }
    });
  };
  levels_.each_chunk(begin, end, [&](const Count* levels, std::size_t size, std::size_t at) {
    if ((at * width) % kRowsPerCheck < kChunk * width) workers.checkpoint();
    tuned([&] {
      for (std::size_t i = 0; i < size; i += kBatch) {
        add_batch(levels + i, std::min(kBatch, size - i), at + i);
      }
    });
  });
}

Regression::Regression(const Strata& levels, const Measurements& known,
                       const Measurements& responses, Workers& workers)
    : levels_(levels), columns_(known), predictors_(2 * known.size()) {
  for (const Measurement& column : known) columns_.push_back(column.square());
  columns_.insert(columns_.end(), responses.begin(), responses.end());
  const std::size_t width = columns_.size();
  const std::size_t rows = levels.rows();
  // Each part has sums for every level, which pays only if the levels are few.
  std::vector<Sums> parts(rows > kParts * (kChunk + levels.count()) ? kParts : 1);
  workers.run(parts.size(), static_cast<double>(rows * width), [&](std::size_t i, std::size_t) {
    add_rows(rows * i / parts.size(), rows * (i + 1) / parts.size(), parts[i], workers);
  });
  products_ = std::move(parts[0].products);
  means_ = std::move(parts[0].by_level);
  for (std::size_t i = 1; i < parts.size(); ++i) {
    products_ += parts[i].products;
    means_ += parts[i].by_level;
  }
  squares_ = products_.diag();
  centre(products_, means_);
  for (arma::uword k = 0; k < predictors_; ++k) sweep(products_, k, squares_[k]);
}

arma::vec Regression::slopes(std::size_t response) const {
  arma::vec weights(columns_.size(), arma::fill::zeros);
  std::copy_n(products_.colptr(predictors_ + response), predictors_, weights.memptr());
  return weights;
}

Scores Regression::residuals(std::size_t response, Workers& workers) const {
  const arma::uword own = predictors_ + response;
  arma::vec weights = -slopes(response);
  weights[own] = 1;
  if (products_.at(own, own) <= kExplained * squares_[own]) weights.zeros();
  return combine(weights, true, workers);
}

Scores Regression::forecast(Workers& workers) const {
  if (predictors_ > 2) return combine(slopes(columns_.size() - predictors_ - 1), false, workers);
  arma::vec weights(columns_.size(), arma::fill::zeros);
  weights[0] = 1;
  return combine(weights, false, workers);
}

Scores Regression::combine(const arma::vec& weights, bool centred, Workers& workers) const {
  const std::size_t rows = levels_.rows();
  Scores sums = allocate<float>(rows);
  std::fill_n(sums.get(), std::min(levels_.span(), rows), static_cast<float>(kNaN));
  std::vector<double> offsets(means_.n_cols);
  for (arma::uword level = 0; centred && level < means_.n_cols; ++level) {
    offsets[level] = std::inner_product(weights.begin(), weights.end(), means_.colptr(level), 0.0);
  }
  const auto add_up = [&](const Count* levels, std::size_t size, std::size_t at) {
    tuned([&, out = &sums[at]] {
      std::array<double, kChunk> sum;
      for (std::size_t i = 0; i < size; ++i) sum[i] = levels[i] == kNone ? kNaN : 0;
      each_run(levels, size, [&](std::size_t first, std::size_t last, Count level) {
        for (std::size_t i = first; i < last; ++i) sum[i] -= offsets[level];
      });
      const double* next = weights.memptr();
      for (const Measurement& column : columns_) {
        read(column, at, size,
             [&sum, weight = *next++](auto i, double value) { sum[i] += weight * value; });
      }
      for (std::size_t i = 0; i < size; ++i) out[i] = static_cast<float>(sum[i]);
    });
  };
  Parts(rows, 0.3 * static_cast<double>(columns_.size()), workers).run([&](const Part& part) {
    levels_.each_chunk(part.begin, part.end, add_up);
  });
  return sums;
}

}  // namespace storedinfo
