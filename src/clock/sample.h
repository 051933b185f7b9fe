// The few values from which a series' clock is found.
#pragma once

#include <vector>

#include "binning/series.h"

namespace storedinfo {

// Runs of consecutive values from across a series. NaN stands at each gap, and after each run.
using Sample = std::vector<double>;

inline bool is_gap(double value) { return std::isnan(value); }

// Over this many values, real variation wanders several times as far as rounding errors can.
constexpr std::size_t kRunLength = 64;

Sample draw_sample(const Series& series, std::size_t runs);

struct Moments {
  double count = 0;
  double sum = 0;
  double squares = 0;

  void add(double value, double weight = 1) {
    count += weight;
    sum += weight * value;
    squares += weight * value * value;
  }
  double mean() const { return sum / count; }
  double variance() const { return squares / count - mean() * mean(); }
};

// Values that lie together.
struct Level {
  double low;
  double high;
  double count;

  double width() const { return high - low; }
  double middle() const { return low + width() / 2; }
};
using Levels = std::vector<Level>;

// The values in ascending order, with one level for each set that has no gap above `tolerance`.
Levels levels_of(Sample sample, double tolerance = 0);

// About how many of the values equal an earlier one.
std::size_t count_repeats(const Sample& sample);

// Whether the steps from one value to the next are either small or large, with few between. Time
// stamps that jitter around their ticks never repeat, but they show this.
bool jitters(const Sample& sample);

// Whether whole ticks repeat with a fixed period, as the timing of real events does not.
bool is_cycle(const Sample& ticks);

}  // namespace storedinfo
