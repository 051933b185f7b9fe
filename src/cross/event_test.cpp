#include "cross/event_test.h"

#include "cross/poisson.h"

namespace storedinfo {
namespace {

// A record has up to this many blocks, and about this many tallies in all. So a block has at least
// 32 rotations, and a surrogate keeps at most a 32nd of a real response.
constexpr std::size_t kBlocksInRecord = 32;
constexpr std::size_t kTalliesInRecord = 1024;

// Rough costs in nanoseconds, for sharing out the work.
constexpr double kCostOfEvent = 100;
constexpr double kCostOfSurrogate = 5000;

// Adds one window to each of a block's tallies. It starts at `start` on the baseline's track.
void add_window(const Train& source, const SourceBins& bins, const Window& window, Tick start,
                const Track& baseline, Random& random, RotatedBlock& rotations, Workers& workers) {
  const Tick* earliest = source.begin(window.session);
  const Tick* first = std::upper_bound(earliest, source.end(window.session), window.begin);
  const Tick* last = std::upper_bound(first, source.end(window.session), window.end);
  const Piece* rates = piece_after(baseline, start);
  std::vector<Tick> events;
  Track steps;
  Tick shift = 0;
  for (AgeTallies& tallies : rotations) {
    // The events move, and not their ages, so that a session still starts with none in its past.
    events.assign(first == earliest ? first : first - 1, first);
    const Tick* wrapped = std::upper_bound(first, last, window.end - shift);
    for (const Tick* event = wrapped; event != last; ++event) {
      events.push_back(*event + shift - window.length());
    }
    for (const Tick* event = first; event != wrapped; ++event) events.push_back(*event + shift);
    bins.trace_steps(events.data(), events.data() + events.size(), window, start, steps);
    overlap(rates, steps, start,
            [&](const Piece& rate, const Piece& step, Tick length, bool event) {
              tallies[step.state] += {event ? 1.0 : 0.0, static_cast<double>(length) * rate.rate};
            });
    shift = static_cast<Tick>(random.uniform() * static_cast<double>(window.length()));
    workers.checkpoint();
  }
}

// The most that is gained by giving a rate of its own to one bin, or to 2, 4, 8... neighbours.
double largest_gain(AgeTallies bins, double events) {
  bins.front() = {};
  for (std::size_t bin = 1; bin < bins.size(); ++bin) bins[bin] += bins[bin - 1];
  double largest = 0;
  for (std::size_t width = 1; width < bins.size(); width *= 2) {
    for (std::size_t last = width; last < bins.size(); ++last) {
      const AgeTally& before = bins[last - width];
      const AgeTally run{bins[last].events - before.events, bins[last].expected - before.expected};
      const AgeTally rest{events - run.events, events - run.expected};
      if (run.expected > 0 && rest.expected > 0)
        largest = std::max(largest, run.gain() + rest.gain());
    }
  }
  return largest;
}

// The gain of all the steps, and the root of the largest gain, which is like a standard score.
std::array<double, 2> statistics_of(AgeTallies steps, const SourceBins& bins, double leak,
                                    double scale) {
  const double events = match_total(steps);
  double sum = 0;
  for (const AgeTally& step : steps) sum += step.gain();
  const double largest = largest_gain(bins.by_bin(steps), events);
  return {scale * (sum - leak), std::sqrt(std::max(largest - leak, 0.0))};
}

// Which of its rotations a block gives to each surrogate. With the data's, each is used equally.
std::vector<std::uint16_t> deal_rotations(std::size_t rotations, std::size_t surrogates,
                                          Random& random) {
  std::vector<std::uint16_t> dealt(surrogates);
  for (std::size_t i = 0; i < surrogates; ++i) dealt[i] = (i + 1) % rotations;
  random.shuffle(dealt.data(), static_cast<std::uint32_t>(surrogates));
  return dealt;
}

}  // namespace

std::vector<RotatedBlock> rotate_source(const Train& source, const SourceBins& bins,
                                        const Windows& windows, const Track& baseline,
                                        std::size_t parts, const SurrogatePlan& plan,
                                        Workers& workers) {
  const std::size_t count = std::clamp<std::size_t>(kBlocksInRecord / parts, 1, windows.size());
  const std::size_t rotations =
      std::min(plan.surrogates + 1, kTalliesInRecord / std::min(count * parts, kBlocksInRecord));
  std::vector<Tick> starts{0};
  for (const Window& window : windows) starts.push_back(starts.back() + window.length());
  std::vector<RotatedBlock> blocks(count, RotatedBlock(rotations, AgeTallies(bins.steps())));
  const double cost = kCostOfEvent * static_cast<double>(count_events(windows) * rotations);
  workers.run(count, cost, [&](std::size_t block, std::size_t /*worker*/) {
    const std::size_t first = windows.size() * block / count;
    Random random(mix_bits(plan.seed), windows[first].begin);
    for (std::size_t i = first; i < windows.size() * (block + 1) / count; ++i) {
      add_window(source, bins, windows[i], starts[i], baseline, random, blocks[block], workers);
    }
  });
  return blocks;
}

FlowDraws draw_event_flows(const std::vector<RotatedBlock>& blocks, const SourceBins& bins,
                           double leak, double scale, const SurrogatePlan& plan, Workers& workers) {
  AgeTallies observed(bins.steps());
  std::vector<std::vector<std::uint16_t>> dealt;
  Random dealer(plan.seed, plan.surrogates);
  for (const RotatedBlock& block : blocks) {
    add_tallies(block.front(), observed);
    dealt.push_back(deal_rotations(block.size(), plan.surrogates, dealer));
  }
  std::vector<PoissonTable> counts;
  for (const AgeTally& step : observed) counts.emplace_back(step.expected);

  FlowDraws draws;
  for (const double value : statistics_of(observed, bins, leak, scale)) {
    draws.shifted.emplace_back(plan.surrogates).observed = value;
  }
  draws.permuted = draws.shifted;
  const double cost = kCostOfSurrogate * static_cast<double>(plan.surrogates);
  workers.run(plan.surrogates, cost, [&](std::size_t i, std::size_t /*worker*/) {
    const auto record = [&](AgeTallies steps, std::vector<FlowStatistic>& statistics) {
      const std::array<double, 2> values = statistics_of(std::move(steps), bins, 0, scale);
      for (std::size_t j = 0; j < values.size(); ++j) statistics[j].simulated[i] = values[j];
    };
    AgeTallies rotated(bins.steps());
    for (std::size_t j = 0; j < blocks.size(); ++j) add_tallies(blocks[j][dealt[j][i]], rotated);
    record(std::move(rotated), draws.shifted);
    Random random(plan.seed, i);
    AgeTallies drawn = observed;
    for (std::size_t j = 0; j < drawn.size(); ++j) drawn[j].events = counts[j].draw(random);
    record(std::move(drawn), draws.permuted);
  });
  return draws;
}

double chance_gain(const AgeTallies& tallies) {
  const auto of_one = [](double expected) {
    return PoissonTable(expected).mean_of([=](double events) {
      return expected > 0 ? AgeTally{events, expected}.gain() : 0;
    });
  };
  double gain = 0;
  double expected = 0;
  for (const AgeTally& tally : tallies) {
    gain += of_one(tally.expected);
    expected += tally.expected;
  }
  return gain - of_one(expected);  // The baseline has already fitted the total.
}

}  // namespace storedinfo
