#include "binning/binner.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "binning/locator.h"
#include "binning/quantiles.h"
#include "binning/rounding.h"
#include "support/tuned.h"

namespace storedinfo {
namespace {

using Kind = BinRule::Kind;

// Slack never takes more than this share of a bin of equal widths.
constexpr double kMostSlackPerBin = 0.01;

std::vector<double> spaced_edges(const Series& series, const BinRule& rule,
                                 const Rounding& rounding, Workers& workers) {
  const bool logs = rule.kind == Kind::kLog;
  const Range range = rule.breaks.empty() ? finite_range(series, workers, logs ? 0 : -kInfinity)
                                          : Range{rule.breaks.front(), rule.breaks.back()};
  if (range.low > range.high) return {1, 1};  // Nothing is in range, so any one bin will do.
  const double low = rounding.snap(range.low);
  const double high = rounding.snap(range.high);
  if (rule.breaks.empty() && high - low <= rounding.slack(high)) return {low, high};

  std::vector<double> edges(rule.bins + 1, low);
  for (std::size_t i = 1; i < rule.bins; ++i) {
    const double share = static_cast<double>(i) / static_cast<double>(rule.bins);
    const double edge =
        logs ? std::pow(low, 1 - share) * std::pow(high, share) : low * (1 - share) + high * share;
    edges[i] = std::clamp(edge, edges[i - 1], high);
  }
  edges.back() = high;
  return edges;
}

std::vector<double> find_edges(const Series& series, const BinRule& rule, const Rounding& rounding,
                               Workers& workers) {
  if (rule.kind == Kind::kAt) return rule.breaks;
  if (rule.kind != Kind::kQuantile) return spaced_edges(series, rule, rounding, workers);
  std::vector<double> edges = quantile_edges(series, rule.bins, rounding, workers);
  edges.insert(edges.begin(), -kInfinity);
  edges.push_back(kInfinity);
  return edges;
}

// The lowest value of each bin, and then the lowest value past the last. Infinities stay outside.
std::vector<double> thresholds_of(std::vector<double> edges, Kind kind, const Rounding& rounding) {
  const double top = std::nextafter(edges.back() + rounding.slack(edges.back()), kInfinity);
  double lowest = kind == Kind::kLog ? std::numeric_limits<double>::denorm_min()
                                     : std::numeric_limits<double>::lowest();
  for (double& edge : edges) {
    // A power rounds more than a sum does.
    const double slack = rounding.slack(edge) + (kind == Kind::kLog ? 1e-13 * edge : 0);
    edge = lowest = std::max(lowest, edge - slack);
  }
  edges.back() = top;
  return edges;
}

// Bins of equal width need no search.
struct EqualWidths {
  double low;
  double high;
  double scale;
  double bins;

  void operator()(const double* values, std::size_t size, Code* out) const {
    tuned([values, size, out, own = *this] {
      for (std::size_t i = 0; i < size; ++i) {
        const double value = values[i];
        double bin = (value - own.low) * own.scale;
        bin = bin < own.bins - 1 ? bin : own.bins - 1;
        bin = value >= own.low ? bin : own.bins;
        bin = value <= own.high ? bin : own.bins;
        out[i] = static_cast<Code>(static_cast<int>(bin));
      }
    });
  }
};

struct AnyWidths {
  Locator locator;
  std::uint16_t bins;

  void operator()(const double* values, std::size_t size, Code* out) const {
    std::array<std::uint16_t, kChunk> found;
    locator.locate(values, size, found.data());
    tuned([in = found.data(), size, out, gap = bins] {
      // A value below every threshold wraps around, and so becomes a gap too.
      for (std::size_t i = 0; i < size; ++i) {
        out[i] = static_cast<Code>(std::min(static_cast<std::uint16_t>(in[i] - 1), gap));
      }
    });
  }
};

struct LeftOut {
  std::size_t gaps = 0;
  std::size_t missing = 0;

  void add(const double* values, const Code* codes, std::size_t size, Code gap) {
    tuned([this, values, codes, size, gap] {
      std::uint16_t found = 0;
      for (std::size_t i = 0; i < size; ++i) found += static_cast<std::uint16_t>(codes[i] == gap);
      if (found == 0) return;
      std::size_t not_numbers = 0;
      for (std::size_t i = 0; i < size; ++i) not_numbers += std::isnan(values[i]) ? 1 : 0;
      gaps += found;
      missing += not_numbers;
    });
  }
};

template <typename Encoder>
void encode(const Series& series, const Encoder& encoder, const Parts& parts, Binned& binned) {
  std::vector<LeftOut> left_out(parts.count());
  parts.run([&](std::size_t part, std::size_t begin, std::size_t end) {
    LeftOut own;
    series.read(begin, end, [&](const double* values, std::size_t size, std::size_t at) {
      encoder(values, size, &binned.storage[at]);
      own.add(values, &binned.storage[at], size, binned.codes.gap());
    });
    left_out[part] = own;
  });
  for (const LeftOut& part : left_out) {
    binned.missing += part.missing;
    binned.outside += part.gaps - part.missing;
  }
}

// A group then gets the same codes as it would in a call of its own.
void drop_unused_symbols(Binned& binned) {
  Codes& codes = binned.codes;
  std::array<bool, 256> used{};
  const auto count_used = [&] {
    return static_cast<std::size_t>(std::count(used.data(), &used[codes.bins], true));
  };
  for (std::size_t at = 0; at < codes.size && count_used() < codes.bins; at += kChunk) {
    for (std::size_t i = at; i < std::min(at + kChunk, codes.size); ++i) {
      used[codes.values[i]] = true;
    }
  }
  if (count_used() == 0) used[0] = true;
  if (count_used() == codes.bins) return;

  std::array<Code, 256> renumbered{};
  std::size_t kept = 0;
  for (std::size_t code = 0; code < codes.bins; ++code) {
    if (!used[code]) continue;
    binned.edges[kept] = binned.edges[code];
    renumbered[code] = static_cast<Code>(kept++);
  }
  renumbered[codes.gap()] = static_cast<Code>(kept);
  Code* values = binned.storage.get();
  std::transform(values, values + codes.size, values, [&](Code code) { return renumbered[code]; });
  binned.edges.resize(kept + 1);
  codes.bins = kept;
}

// With this, the counter can mask the pairs that span sessions without visiting each session.
void measure_room(Binned& binned) {
  Codes& codes = binned.codes;
  if (codes.session_ends.size() < 2 + codes.size / Codes::kMostRoom) return;
  // One wide copy serves a short session. Going backwards, the next overwrites what spills over.
  constexpr std::size_t kWide = 32;
  std::array<std::uint8_t, Codes::kMostRoom> countdown{};
  std::iota(countdown.rbegin(), countdown.rend(), 1);
  binned.room.assign(kWide + codes.size, Codes::kMostRoom);
  std::uint8_t* room = &binned.room[kWide];
  for (std::size_t i = codes.session_ends.size(); i-- > 0;) {
    const std::size_t end = codes.session_ends[i];
    const std::size_t length =
        std::min(end - (i > 0 ? codes.session_ends[i - 1] : 0), countdown.size());
    std::copy(countdown.end() - kWide, countdown.end(), room + end - kWide);
    if (length > kWide) std::copy(countdown.end() - length, countdown.end(), room + end - length);
  }
  codes.room = room;
}

}  // namespace

Binned bin_series(const Series& series, const BinRule& rule, Workers& workers) {
  const Rounding rounding(series);
  std::vector<double> edges = find_edges(series, rule, rounding, workers);
  const std::size_t bins = edges.size() - 1;
  const double low = edges.front();
  const double high = edges.back();
  const double width = (high - low) / static_cast<double>(bins);

  Bytes storage = allocate_bytes(series.size);
  const Codes codes{storage.get(), series.size, bins, series.session_ends};
  Binned binned{std::move(storage), codes, std::move(edges)};

  const bool equal_widths = rule.kind == Kind::kLinear || rule.kind == Kind::kSymbols;
  if (equal_widths && bins > 1 && std::isnormal(width)) {
    // Twice the slack at the ends also covers the rounding of the product in the kernel.
    const double slack = std::min(2 * rounding.slack(std::max(std::abs(low), std::abs(high))),
                                  kMostSlackPerBin * width);
    const EqualWidths encoder{std::max(low - slack, std::numeric_limits<double>::lowest()),
                              std::min(high + slack, std::numeric_limits<double>::max()), 1 / width,
                              static_cast<double>(bins)};
    encode(series, encoder, Parts(series.size, 0.5, workers), binned);
  } else if (bins == 1) {
    const std::vector<double> ends = thresholds_of(binned.edges, rule.kind, rounding);
    const EqualWidths encoder{ends[0], std::nextafter(ends[1], ends[0]), 0, 1};
    encode(series, encoder, Parts(series.size, 0.5, workers), binned);
  } else {
    const AnyWidths encoder{Locator(thresholds_of(binned.edges, rule.kind, rounding), series.size),
                            static_cast<std::uint16_t>(bins)};
    encode(series, encoder, Parts(series.size, 1.5, workers), binned);
  }
  if (rule.kind == Kind::kSymbols) drop_unused_symbols(binned);
  measure_room(binned);
  return binned;
}

}  // namespace storedinfo
