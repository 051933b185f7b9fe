#include "estimate/short_strata.h"

#include "support/gaussian.h"

namespace storedinfo {
namespace {

// Short tables understate the memory from which their bias is found. So does a series beside the
// part of it that conditions leave unexplained.
constexpr double kSafety = 2;

// Alternation, or memory in many bins, reads too high by up to this share over a table's pairs.
constexpr double kOverstated = 12;

}  // namespace

ShortStrata::ShortStrata(const Question& question, double bits, double tables, double pairs,
                         double ceiling) {
  const std::size_t lag = question.own_lag();
  const Binned& source = *question.source.front().binned;
  hidden_levels_ = std::sqrt(source.differences.hidden * question.target->differences.hidden);
  if (tables < 2 || ceiling == 0) return;
  pairs_ = pairs / tables;
  room_ = std::min(1 - bits / ceiling, 1.0);
  const Persistence& own = question.target->persistence;
  absorbs_ = pairs_ < kLeastAlone || (!own.empty() && own.front() > 0);
  const double nats = persistence_bias(source.persistence, own, lag > 0 ? lag : SIZE_MAX);
  const double safety = question.known.empty() ? kSafety : kSafety * kSafety;
  from_memory_ = safety * room_ * nats / (pairs_ * kLn2);
  const auto is_past = [](const Term& term) { return term.back > 0; };
  if (std::any_of(question.known.begin(), question.known.end(), is_past)) {
    from_memory_ = at_ends() / (kSafety * kSafety);
  }
}

double ShortStrata::at_ends() const { return from_memory_ * std::min(6 / pairs_, 1.0); }

double ShortStrata::least(double bits) const {
  bits = std::max(bits - from_memory_, 0.0) / (1 + room_ * kOverstated / pairs_);
  if (hidden_levels_ == 0) return bits;
  return gaussian_bits(std::max(gaussian_correlation(bits) - hidden_levels_, 0.0) /
                       (1 - hidden_levels_));
}

// A session's own level absorbs some of its memory: with m pairs, up to (2 + 3 r) / m of a
// correlation r.
double ShortStrata::most(double bits) const {
  bits = std::max(bits, 0.0);
  if (!absorbs_) return bits;
  return gaussian_bits((gaussian_correlation(bits) + 2 / pairs_) / (1 - 3 / pairs_));
}

}  // namespace storedinfo
