#include "cross/hazards.h"

#include <cmath>

#include "support/count_logs.h"

namespace storedinfo {
namespace {

// Above this mean, two terms of a Taylor series are within 0.002 of the binomial sum.
constexpr double kTaylorFrom = 40;

double jackknifed(double count) {
  return CountLogTable::get().weighted(static_cast<Count>(count)).step;
}

// The mean of `jackknifed()` over a binomial count.
double expected_jackknifed(double trials, double chance) {
  const double mean = trials * chance;
  if (mean > kTaylorFrom) return mean * (std::log(mean) + 1) - chance / 2;
  // Counting the rarer outcome keeps the first term from underflowing.
  const bool failures = chance > 0.5;
  const double rarer = failures ? 1 - chance : chance;
  double probability = std::exp(trials * std::log1p(-rarer));
  double sum = 0;
  for (int k = 0; k <= trials && (k <= mean || probability > 1e-13); ++k) {
    sum += probability * jackknifed(failures ? trials - k : k);
    probability *= (trials - k) / (k + 1) * rarer / (1 - rarer);
  }
  return sum;
}

}  // namespace

template <typename Visit>
void Hazards::each_row(Visit visit) const {
  for (std::size_t first = 0; first < cells_.size(); first += columns_) {
    Cell row;
    for (std::size_t i = first; i < first + columns_; ++i) {
      row.exposure += cells_[i].exposure;
      row.events += cells_[i].events;
    }
    if (row.events > 0) visit(first, row);
  }
}

void Hazards::operator+=(const Hazards& other) {
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    cells_[i].exposure += other.cells_[i].exposure;
    cells_[i].events += other.cells_[i].events;
  }
}

void Hazards::deal(Random& random) {
  std::vector<double> sums(columns_);
  each_row([&](std::size_t first, const Cell& row) {
    double sum = 0;
    for (std::size_t j = 0; j < columns_; ++j) {
      sums[j] = sum += cells_[first + j].exposure;
      cells_[first + j].events = 0;
    }
    for (auto left = static_cast<Count>(row.events); left > 0; --left) {
      const double point = random.uniform() * sum;
      std::size_t cell = first;
      for (std::size_t j = 0; j + 1 < columns_; ++j) cell += sums[j] <= point ? 1 : 0;
      cells_[cell].events += 1;
    }
  });
}

double Hazards::gain() const {
  double sum = 0;
  each_row([&](std::size_t first, const Cell& row) {
    for (std::size_t i = first; i < first + columns_; ++i) {
      const Cell& cell = cells_[i];
      if (cell.events == 0) continue;
      sum += cell.events * std::log(cell.events * row.exposure / (row.events * cell.exposure));
    }
  });
  return sum;
}

double Hazards::corrected_gain() const {
  double sum = 0;
  each_row([&](std::size_t first, const Cell& row) {
    for (std::size_t i = first; i < first + columns_; ++i) {
      const double chance = cells_[i].exposure / row.exposure;
      if (chance == 0 || chance == 1) continue;
      sum += jackknifed(cells_[i].events) - expected_jackknifed(row.events, chance) -
             (cells_[i].events - row.events * chance) * std::log(chance);
    }
  });
  return sum;
}

double Hazards::share_of(const Hazards& part) const {
  double sum = 0;
  each_row([&](std::size_t first, const Cell& row) {
    const double row_rate = row.events / row.exposure;
    for (std::size_t i = first; i < first + columns_; ++i) {
      const Cell& piece = part.cells_[i];
      if (piece.exposure == 0) continue;
      const double rate = cells_[i].events / cells_[i].exposure;
      if (piece.events > 0) sum += piece.events * std::log(rate / row_rate);
      sum -= piece.exposure * (rate - row_rate);
    }
  });
  return sum;
}

double Hazards::free_cells() const {
  double cells = 0;
  each_row([&](std::size_t first, const Cell& /*row*/) {
    for (std::size_t i = first; i < first + columns_; ++i) cells += cells_[i].events > 0 ? 1 : 0;
    cells -= 1;
  });
  return cells;
}

}  // namespace storedinfo
