#include "resample/drift_windows.h"

#include <cmath>

namespace storedinfo {
namespace {

constexpr std::size_t kReach = 3;  // The windows on either side that show a change.
constexpr double kClear = 2;       // In standard errors.

// Some rows' values as points: a measurement's bin on one axis, or each symbol on its own.
class Spread {
 public:
  explicit Spread(std::size_t axes) : sums_(axes) {}

  void measure(const Codes& codes, std::size_t begin, std::size_t end) {
    std::fill(sums_.begin(), sums_.end(), 0);
    count_ = squares_ = 0;
    const bool one_axis = sums_.size() == 1;
    for (std::size_t at = begin; at < end; ++at) {
      const Code code = codes.values[at];
      if (code == codes.gap()) continue;
      const double length = one_axis ? code : 1;
      sums_[one_axis ? 0 : code] += length;
      squares_ += length * length;
      ++count_;
    }
  }

  // Whether the means lie further apart than the spread around them explains.
  bool differs_from(const Spread& other) const {
    if (count_ == 0 || other.count_ == 0) return false;
    double between = 0;
    double within = squares_ + other.squares_;
    for (std::size_t axis = 0; axis < sums_.size(); ++axis) {
      between += std::pow(sums_[axis] / count_ - other.sums_[axis] / other.count_, 2);
      within -= std::pow(sums_[axis], 2) / count_ + std::pow(other.sums_[axis], 2) / other.count_;
    }
    const double error = (1 / count_ + 1 / other.count_) * std::max(within, 1e-9);
    return between * (count_ + other.count_ - 2) > kClear * kClear * error;
  }

 private:
  std::vector<double> sums_;
  double count_ = 0;
  double squares_ = 0;
};

}  // namespace

// The drift left inside a window grows with the square of its share of the session, and what a test
// can detect shrinks with the root of the group's size. The window keeps the one below the other.
std::size_t drift_window(const Binned& binned) {
  const auto size =
      static_cast<double>(std::max<std::size_t>(1, binned.codes.size() - binned.left_out.total()));
  const double session = size / static_cast<double>(binned.codes.layout->session_ends.size());
  return std::lround(std::clamp(0.25 * session / std::pow(size, 0.25), 4.0, 100.0));
}

Positions cut_stretches(const Layout& layout, std::size_t rows) {
  Positions ends;
  std::size_t end = 0;
  for (const std::size_t stretch_end : layout.stretch_ends) {
    while (end < stretch_end) {
      end = std::min(end + rows, stretch_end);
      ends.push_back(static_cast<Count>(end));
    }
  }
  return ends;
}

// The choice never depends on the order inside a window, so the shuffle remains an exact test.
Positions steady_windows(const Codes& codes, const Positions& ends, bool symbols,
                         Workers& workers) {
  Spread before(symbols ? codes.bins : 1);
  Spread own = before;
  Spread after = before;
  Positions steady;
  std::size_t first = 0;
  for (const Count stretch_end : codes.layout->stretch_ends) {
    std::size_t last = first;
    while (ends[last] < stretch_end) ++last;
    for (std::size_t i = first; i <= last; ++i) {
      if (i % kChunk == 0) workers.checkpoint();
      const auto begin = static_cast<Count>(begin_of(ends, i));
      before.measure(codes, begin_of(ends, i - std::min(i - first, kReach)), begin);
      own.measure(codes, begin, ends[i]);
      after.measure(codes, ends[i], ends[std::min(i + kReach, last)]);
      const bool changes =
          before.differs_from(after) || own.differs_from(before) || own.differs_from(after);
      const Count from = changes ? begin + 1 : ends[i];
      for (Count end = from; end <= ends[i]; ++end) steady.push_back(end);
    }
    first = last + 1;
  }
  return steady;
}

}  // namespace storedinfo
