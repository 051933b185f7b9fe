#include "binning/encoder.h"

#include <cmath>

#include "binning/locator.h"
#include "support/tuned.h"

namespace storedinfo {
namespace {

// Bins of equal width need no search.
struct EqualWidths {
  double low;
  double high;
  double scale;
  double last;
  double gap;

  void operator()(const double* values, std::size_t size, Code* out) const {
    tuned([values, size, out, own = *this] {
      for (std::size_t i = 0; i < size; ++i) {
        const double value = values[i];
        double bin = (value - own.low) * own.scale;
        bin = bin < own.last ? bin : own.last;
        bin = value >= own.low ? bin : own.gap;
        bin = value <= own.high ? bin : own.gap;
        out[i] = static_cast<Code>(static_cast<int>(bin));
      }
    });
  }
};

// Up to eight bins are compared with all at once, with no branch.
class FewBins {
 public:
  static constexpr std::size_t kMost = 8;

  FewBins(const std::vector<double>& thresholds, Code gap) : top_(thresholds.back()), gap_(gap) {
    lowest_.fill(kInfinity);
    std::copy(thresholds.begin(), thresholds.end() - 1, lowest_.begin());
  }

  double code(double value) const {
    double bin = gap_;
    for (std::size_t k = 0; k < kMost; ++k) bin = value >= lowest_[k] ? kCodes[k] : bin;
    return value < top_ ? bin : gap_;
  }

  void operator()(const double* values, std::size_t size, Code* out) const {
    tuned([values, size, out, own = *this] {
      for (std::size_t i = 0; i < size; ++i) {
        out[i] = static_cast<Code>(static_cast<int>(own.code(values[i])));
      }
    });
  }

 private:
  static constexpr std::array<double, kMost> kCodes{0, 1, 2, 3, 4, 5, 6, 7};
  std::array<double, kMost> lowest_{};
  double top_;
  double gap_;
};

// The same from each value's class, which `out` already holds. It may err in an edge's own class.
struct FewBinsByClass {
  Classes::Edges edges;
  Code gap;

  void operator()(const double* /*values*/, std::size_t size, Code* out) const {
    tuned([own = *this, size, out] {
      // Signed bytes compare in one instruction.
      const auto as_signed = [](std::uint8_t byte) {
        return static_cast<std::int8_t>(byte ^ 128U);
      };
      for (std::size_t i = 0; i < size; ++i) {
        Code above = 0;
        for (const std::uint8_t edge : own.edges)
          above += as_signed(out[i]) > as_signed(edge) ? 1 : 0;
        out[i] = out[i] == Classes::kNotFinite ? own.gap : above;
      }
    });
  }
};

struct ManyBins {
  Locator locator;
  std::uint16_t bins;
  Code gap;

  void operator()(const double* values, std::size_t size, Code* out) const {
    std::array<std::uint16_t, kChunk> found;
    locator.locate(values, size, found.data());
    tuned([in = found.data(), size, out, count = bins, none = gap] {
      for (std::size_t i = 0; i < size; ++i) {
        // A value below every threshold wraps around, and so becomes a gap too.
        const auto bin = static_cast<std::uint16_t>(in[i] - 1);
        out[i] = bin < count ? static_cast<Code>(bin) : none;
      }
    });
  }
};

// Calls `encode_chunk(position, size)`, which returns what it left out, on every chunk.
template <typename EncodeChunk>
LeftOut encode_chunks(std::size_t size, double cost, Workers& workers, EncodeChunk encode_chunk) {
  if (size <= kChunk) return encode_chunk(0, size);
  const Parts parts(size, cost, workers);
  LeftOut total;
  std::mutex mutex;
  parts.run([&](const Part& part) {
    LeftOut own;
    for (std::size_t at = part.begin; at < part.end; at += kChunk) {
      own += encode_chunk(at, std::min(kChunk, part.end - at));
    }
    const std::lock_guard<std::mutex> lock(mutex);
    total += own;
  });
  return total;
}

template <typename Encoder>
LeftOut encode_with(const Encoder& encoder, double cost, const Series& series, Code gap, Code* out,
                    Workers& workers) {
  return encode_chunks(series.size, cost, workers, [&](std::size_t at, std::size_t size) {
    LeftOut left_out;
    series.read(at, at + size, [&](const double* values, auto /*size*/, auto /*at*/) {
      encoder(values, size, out + at);
      const std::size_t gaps = count_gaps(out + at, size, gap);
      if (gaps == 0) return;
      left_out.missing = tuned([=] {
        std::size_t found = 0;
        for (std::size_t i = 0; i < size; ++i) found += std::isnan(values[i]) ? 1 : 0;
        return found;
      });
      left_out.outside = gaps - left_out.missing;
    });
    return left_out;
  });
}

// Nothing, if an edge lies in a class whose values were not kept.
std::optional<LeftOut> encode_by_class(const Series& series, const Classes& classes,
                                       const std::vector<double>& thresholds, Code gap, Code* out,
                                       Workers& workers) {
  FewBinsByClass rough{{}, gap};
  rough.edges.fill(Classes::kNotFinite);
  for (std::size_t k = 1; k + 1 < thresholds.size(); ++k) {
    rough.edges[k - 1] = classes.of(thresholds[k]);
    if (std::count(classes.doubtful.begin(), classes.doubtful.end(), rough.edges[k - 1]) == 0)
      return std::nullopt;
  }
  const LeftOut left_out = encode_with(rough, 0.15, series, gap, out, workers);
  const FewBins exact(thresholds, gap);
  workers.run(classes.doubts.size(), 0.1 * static_cast<double>(series.size),
              [&](std::size_t part, auto) {
                const Classes::Doubts& doubts = classes.doubts[part];
                std::vector<Code> codes(doubts.values.size());
                exact(doubts.values.data(), codes.size(), codes.data());
                for (std::size_t i = 0; i < codes.size(); ++i) out[doubts.positions[i]] = codes[i];
              });
  return left_out;
}

}  // namespace

std::size_t count_gaps(const Code* codes, std::size_t size, Code gap) {
  return tuned([=] {
    std::size_t total = 0;
    for (std::size_t at = 0; at < size; at += kChunk) {
      const std::size_t end = std::min(at + kChunk, size);
      std::uint16_t found = 0;  // A narrow counter fills more vector lanes.
      for (std::size_t i = at; i < end; ++i) found += codes[i] == gap ? 1 : 0;
      total += found;
    }
    return total;
  });
}

LeftOut encode(const Series& series, const Fit& fit, BinRule::Kind kind, Code gap, Code* out,
               Workers& workers) {
  const std::vector<double>& edges = fit.edges;
  const std::size_t bins = edges.size() - 1;
  const double low = edges.front();
  const double high = edges.back();
  const double width = (high - low) / static_cast<double>(bins);
  if (kind == BinRule::Kind::kLinear && bins > 1 && std::isnormal(width)) {
    // Every edge moves down by the slack. Twice as much also covers the rounding of the product.
    const double widest = series.clock.slack(std::max(std::abs(low), std::abs(high)));
    const double slack = std::min(2 * widest, width / 100);
    const EqualWidths encoder{std::max(low - slack, std::numeric_limits<double>::lowest()),
                              std::min(high + slack, std::numeric_limits<double>::max()), 1 / width,
                              static_cast<double>(bins - 1), static_cast<double>(gap)};
    return encode_with(encoder, 0.5, series, gap, out, workers);
  }
  std::vector<double> thresholds = thresholds_of(edges, kind, series.clock);
  if (fit.classes) {
    const auto left_out = encode_by_class(series, *fit.classes, thresholds, gap, out, workers);
    if (left_out) return *left_out;
  }
  if (bins <= FewBins::kMost) {
    return encode_with(FewBins(thresholds, gap), 0.5, series, gap, out, workers);
  }
  const ManyBins encoder{Locator(std::move(thresholds), series.size),
                         static_cast<std::uint16_t>(bins), gap};
  return encode_with(encoder, 1.5, series, gap, out, workers);
}

std::vector<double> symbols_used(const Series& series) {
  std::array<bool, kMostBins + 1> seen{};
  const auto all_seen = [&] {
    return std::all_of(&seen[1], &seen[1] + series.symbols, [](bool any) { return any; });
  };
  for (std::size_t at = 0; at < series.size && !all_seen(); at += 256) {
    for (std::size_t i = at; i < std::min(at + 256, series.size); ++i) {
      seen[static_cast<Code>(series.integers[i])] = true;  // A missing value's low byte is 0.
    }
  }
  std::vector<double> used;
  for (std::size_t symbol = 1; symbol <= series.symbols; ++symbol) {
    if (seen[symbol]) used.push_back(static_cast<double>(symbol));
  }
  return used.empty() ? std::vector<double>{1} : used;
}

LeftOut encode_symbols(const Series& series, const std::vector<double>& used, Code* out,
                       Workers& workers) {
  const auto gap = static_cast<Code>(used.size());
  const bool unbroken = used.back() == gap;
  std::array<Code, kMostBins + 1> code_of{};
  code_of.fill(gap);
  for (Code code = 0; code < gap; ++code) code_of[static_cast<Code>(used[code])] = code;
  return encode_chunks(series.size, 0.2, workers, [&](std::size_t at, std::size_t size) {
    tuned([&code_of, unbroken, gap, size, in = series.integers + at, codes = out + at] {
      if (unbroken) {
        for (std::size_t i = 0; i < size; ++i) codes[i] = std::min(Code(Code(in[i]) - 1), gap);
      } else {
        for (std::size_t i = 0; i < size; ++i) codes[i] = code_of[static_cast<Code>(in[i])];
      }
    });
    return LeftOut{count_gaps(out + at, size, gap), 0};
  });
}

}  // namespace storedinfo
