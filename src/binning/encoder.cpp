#include "binning/encoder.h"

#include <cmath>
#include <mutex>

#include "binning/locator.h"
#include "support/tuned.h"

namespace storedinfo {
namespace {

// Each encoder has a rough cost for a value, which decides only whether threads are used.

// Bins of equal width need no search.
struct EqualWidths {
  static constexpr double kNanoseconds = 0.5;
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

// A few bins are compared with all at once, with no branch.
class FewBins {
 public:
  static constexpr double kNanoseconds = 0.5;
  static constexpr std::size_t kMost = Classes::kMostEdges + 1;

  FewBins(const std::vector<double>& thresholds, Code gap) : top_(thresholds.back()), gap_(gap) {
    lowest_.fill(kInfinity);
    std::copy(thresholds.begin(), thresholds.end() - 1, lowest_.begin());
  }

  void operator()(const double* values, std::size_t size, Code* out) const {
    tuned([values, size, out, own = *this] {
      for (std::size_t i = 0; i < size; ++i) {
        out[i] = static_cast<Code>(static_cast<int>(own.code(values[i])));
      }
    });
  }

 private:
  double code(double value) const {
    double bin = gap_;
    for (std::size_t k = 0; k < kMost; ++k) bin = value >= lowest_[k] ? kCodes[k] : bin;
    return value < top_ ? bin : gap_;
  }

  static constexpr std::array<double, kMost> kCodes{0, 1, 2, 3, 4, 5, 6, 7};
  std::array<double, kMost> lowest_{};
  double top_;
  double gap_;
};

// Any bins, by a search among their thresholds.
struct AnyBins {
  static constexpr double kNanoseconds = 1.5;
  Locator locator;
  Code gap;

  void operator()(const double* values, std::size_t size, Code* out) const {
    std::array<std::uint16_t, kChunk> found;
    locator.locate(values, size, found.data());
    tuned([in = found.data(), size, out, bins = std::uint16_t{gap}] {
      // A value below every threshold wraps around, and so becomes a gap too.
      for (std::size_t i = 0; i < size; ++i) {
        out[i] = static_cast<Code>(std::min(static_cast<std::uint16_t>(in[i] - 1), bins));
      }
    });
  }
};

// A few bins, from each value's class, which `out` already holds. It may err in an edge's class.
struct BinsByClass {
  static constexpr double kNanoseconds = 0.15;
  Classes::Edges edges;
  Code gap;

  void operator()(const double* /*values*/, std::size_t size, Code* out) const {
    tuned([own = *this, size, out] {
      // Signed bytes compare in one instruction.
      constexpr unsigned kSignBit = 0x80;
      const auto as_signed = [](std::uint8_t byte) {
        return static_cast<std::int8_t>(byte ^ kSignBit);
      };
      for (std::size_t i = 0; i < size; ++i) {
        Code above = 0;
        for (const std::uint8_t edge : own.edges) {
          above += as_signed(out[i]) > as_signed(edge) ? 1 : 0;
        }
        out[i] = out[i] == Classes::kNotFinite ? own.gap : above;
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
LeftOut encode_with(const Encoder& encoder, const Series& series, Code gap, Code* out,
                    Workers& workers) {
  constexpr double kCost = Encoder::kNanoseconds;
  return encode_chunks(series.size, kCost, workers, [&](std::size_t at, std::size_t size) {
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
std::optional<BinsByClass> bins_by_class(const Classes& classes,
                                         const std::vector<double>& thresholds, Code gap) {
  BinsByClass bins{{}, gap};
  bins.edges.fill(Classes::kNotFinite);
  for (std::size_t k = 1; k + 1 < thresholds.size(); ++k) {
    const std::uint8_t edge = bins.edges[k - 1] = classes.of(thresholds[k]);
    if (std::count(classes.doubtful.begin(), classes.doubtful.end(), edge) == 0) return {};
  }
  return bins;
}

// Gives their exact bins to the values that share a class with an edge.
void settle_doubts(const Classes& classes, const FewBins& exact, Code* out, Workers& workers) {
  constexpr double kPerDoubt = 4;  // Nanoseconds, since each write misses the cache.
  double cost = 1;
  for (const Classes::Doubts& doubts : classes.doubts) {
    cost += kPerDoubt * static_cast<double>(doubts.values.size());
  }
  workers.run(classes.doubts.size(), cost, [&](std::size_t part, std::size_t /*worker*/) {
    const Classes::Doubts& doubts = classes.doubts[part];
    std::array<Code, kChunk> codes;
    for (std::size_t at = 0; at < doubts.values.size(); at += kChunk) {
      const std::size_t size = std::min(kChunk, doubts.values.size() - at);
      exact(&doubts.values[at], size, codes.data());
      for (std::size_t i = 0; i < size; ++i) out[doubts.positions[at + i]] = codes[i];
    }
  });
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
    constexpr double kMostSlack = 0.01;  // Of a bin, however coarse the values are beside it.
    const double slack = std::min(2 * widest, kMostSlack * width);
    const EqualWidths encoder{std::max(low - slack, std::numeric_limits<double>::lowest()),
                              std::min(high + slack, std::numeric_limits<double>::max()), 1 / width,
                              static_cast<double>(bins - 1), static_cast<double>(gap)};
    return encode_with(encoder, series, gap, out, workers);
  }
  std::vector<double> thresholds = thresholds_of(edges, kind, series.clock);
  if (bins > FewBins::kMost) {
    const AnyBins encoder{Locator(std::move(thresholds), series.size), gap};
    return encode_with(encoder, series, gap, out, workers);
  }
  const FewBins exact(thresholds, gap);
  const auto rough = fit.classes ? bins_by_class(*fit.classes, thresholds, gap) : std::nullopt;
  if (!rough) return encode_with(exact, series, gap, out, workers);
  const LeftOut left_out = encode_with(*rough, series, gap, out, workers);
  settle_doubts(*fit.classes, exact, out, workers);
  return left_out;
}

std::vector<double> symbols_used(const Series& series) {
  std::array<bool, kMostBins + 1> seen{};
  const auto all_seen = [&] {
    return std::all_of(&seen[1], &seen[1] + series.symbols, [](bool any) { return any; });
  };
  for (std::size_t at = 0; at < series.size && !all_seen(); at += kChunk) {
    for (std::size_t i = at; i < std::min(at + kChunk, series.size); ++i) {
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
  return encode_chunks(
      series.size, kNanosecondsToRead, workers, [&](std::size_t at, std::size_t size) {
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
