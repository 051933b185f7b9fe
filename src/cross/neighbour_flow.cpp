#include "cross/neighbour_flow.h"

#include <numeric>

#include "binning/strata.h"
#include "cross/flow_events.h"
#include "estimate/estimate.h"

namespace storedinfo {
namespace {

Axis at_events(const Scores& scores, const Positions& rows, std::size_t back) {
  Axis axis(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) axis[i] = scores.values[rows[i] - back];
  return axis;
}

// The points of one stratum, or of several short ones.
struct Cloud {
  std::size_t begin;
  std::size_t end;
  bool varies;
};

// The mean of the clouds' information, weighted by their points.
double mean_information(const Coordinate* source, const std::vector<Axis>& others,
                        const std::vector<Cloud>& clouds, std::size_t neighbours,
                        Workers& workers) {
  const auto size = static_cast<double>(clouds.back().end);
  std::vector<double> shares(clouds.size());
  workers.run(clouds.size(), clouds.size() < 4 ? 0 : 400 * size, [&](std::size_t i, std::size_t) {
    const Cloud& cloud = clouds[i];
    if (!cloud.varies) return;
    std::vector<Axis> axes;
    axes.emplace_back(source + cloud.begin, source + cloud.end);
    for (const Axis& axis : others)
      axes.emplace_back(axis.data() + cloud.begin, axis.data() + cloud.end);
    shares[i] = static_cast<double>(cloud.end - cloud.begin) / size *
                neighbour_information(std::move(axes), neighbours, workers);
  });
  return std::accumulate(shares.begin(), shares.end(), 0.0);
}

}  // namespace

NeighbourFlow::NeighbourFlow(const Series& source, const Series& target,
                             const std::vector<Series>& given, const Layout& layout,
                             Workers& workers)
    : own_source_(&source == &target) {
  const Series clocked = target.on_own_clock();
  piece_ends_ = join_strata(clocked, layout, kLeastAlone, workers).ends;
  given_.resize(given.size());
  const double cost = 100 * static_cast<double>(layout.size);
  workers.run(own_source_ ? 1 : 2, cost, [&](std::size_t role, std::size_t /*worker*/) {
    (role == 0 ? target_ : source_) =
        uniform_scores(role == 0 ? clocked : source.on_own_clock(), piece_ends_, role, workers);
  });
  for (std::size_t i = 0; i < given.size(); ++i) {
    given_[i] = uniform_scores(given[i].on_own_clock(), piece_ends_, 2 + i, workers);
  }
}

// Whether source and target both vary in any piece of some rows.
bool NeighbourFlow::varies(std::size_t begin, std::size_t end) const {
  std::size_t i =
      std::upper_bound(piece_ends_.begin(), piece_ends_.end(), begin) - piece_ends_.begin();
  for (; i < piece_ends_.size() && piece_ends_[i] <= end; ++i) {
    if (target_.vary[i] && source().vary[i]) return true;
  }
  return false;
}

NeighbourEstimate NeighbourFlow::estimate(const Question& question, std::size_t neighbours,
                                          const SurrogatePlan& plan, Workers& workers) const {
  const FlowEvents events(question, workers);
  NeighbourEstimate estimate;
  estimate.pairs = static_cast<double>(events.rows.size());
  if (events.rows.size() <= neighbours || events.rows.size() < kFewestPairs) return estimate;

  // Every piece's scores are uniform, so short ones can share a cloud whatever their levels.
  Positions sizes = events.counts_before(piece_ends_);
  std::adjacent_difference(sizes.begin(), sizes.end(), sizes.begin());
  const double least = std::max(kLeastAlone, 2 * static_cast<double>(neighbours));
  const Positions ends = join_small(piece_ends_, sizes, least);
  const Positions counts = events.counts_before(ends);
  std::vector<Cloud> clouds;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    clouds.push_back({begin_of(counts, i), counts[i], varies(begin_of(ends, i), ends[i])});
  }
  estimate.tables = static_cast<double>(clouds.size());

  const Axis sources = at_events(source(), events.rows, question.source.front().back);
  std::vector<Axis> others;
  for (std::size_t back = 0; back <= question.known.size() - given_.size(); ++back) {
    others.push_back(at_events(target_, events.rows, back));
  }
  for (const Scores& scores : given_) others.push_back(at_events(scores, events.rows, 0));
  estimate.bits = mean_information(sources.data(), others, clouds, neighbours, workers);
  if (plan.surrogates == 0) return estimate;

  // The sampler's order keeps each cloud's events together.
  const SourceSampler sampler = events.sampler(ends);
  for (Axis& axis : others) axis = sampler.arrange(axis);
  estimate.draws =
      sampler.draw(sources, plan, 3000 * estimate.pairs, workers,
                   [&](const Coordinate* values, std::size_t /*worker*/) {
                     return mean_information(values, others, clouds, neighbours, workers);
                   });
  return estimate;
}

}  // namespace storedinfo
