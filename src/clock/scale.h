// The maps that users apply to intervals before they analyse them. A clock's ticks are evenly
// spaced only once the map is undone.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <vector>

namespace storedinfo {

struct Scale {
  enum class Kind : std::uint8_t { kPlain, kShifted, kLog, kRate, kRoot, kLevels };
  Kind kind = Kind::kPlain;
  double constant = 0;  // For kShifted the value of some tick, and for kLog the log of the base.
  bool fitted = false;  // The constant was chosen to suit the values.
  // For kLevels, which stands for any other map: the values of ticks 1, 2 and so on.
  std::shared_ptr<const std::vector<double>> levels{};

  bool plain() const { return kind == Kind::kPlain; }

  // Whether a time of 0 is the shortest interval.
  bool starts_at_zero() const {
    return kind != Kind::kShifted && kind != Kind::kRate && !levels && constant >= 0;
  }

  // Whether it has a finite value.
  bool holds_zero() const { return kind != Kind::kLog && kind != Kind::kRate; }

  // Rates and their logarithms become negative times, so that every map keeps the order of the
  // values.
  double to_time(double value) const {
    switch (kind) {
      case Kind::kShifted:
        return value - constant;
      case Kind::kLog:
        return std::copysign(std::exp(value * constant), constant);
      case Kind::kRate:
        return -1 / value;
      case Kind::kRoot:
        return value * std::abs(value);
      case Kind::kLevels: {
        const auto above = std::upper_bound(levels->begin() + 1, levels->end() - 1, value);
        return static_cast<double>(above - levels->begin()) +
               (value - above[-1]) / (*above - above[-1]);
      }
      default:
        return value;
    }
  }

  double to_value(double time) const {
    switch (kind) {
      case Kind::kShifted:
        return time + constant;
      case Kind::kLog:
        return std::log(std::abs(time)) / constant;
      case Kind::kRate:
        return -1 / time;
      case Kind::kRoot:
        return std::copysign(std::sqrt(std::abs(time)), time);
      case Kind::kLevels: {
        const double tick =
            std::fmin(std::fmax(std::floor(time), 1), static_cast<double>(levels->size() - 1));
        const double* above = &(*levels)[static_cast<std::size_t>(tick)];
        return above[-1] + (time - tick) * (*above - above[-1]);
      }
      default:
        return time;
    }
  }
};

}  // namespace storedinfo
