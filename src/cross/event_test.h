// The surrogates for a flow between event trains. They hold the target's baseline as it was fitted.
#pragma once

#include "cross/source_bins.h"
#include "resample/flow_test.h"

namespace storedinfo {

// The tallies of one block of windows, by step: first as recorded, and then with the source rotated
// at random in each window. A surrogate takes one of them from each block, so a few passes over
// the record serve any number of surrogates.
using RotatedBlock = std::vector<AgeTallies>;

// The blocks of one part of a record, which is one of `parts`.
std::vector<RotatedBlock> rotate_source(const Train& source, const SourceBins& bins,
                                        const Windows& windows, const Track& baseline,
                                        std::size_t parts, const SurrogatePlan& plan,
                                        Workers& workers);

// One kind of surrogate rotates the source, and the other draws the target's events again at the
// baseline's rate. The statistics are the gain of all the steps, times `scale`, and that of the
// clearest bin or run of bins, since a sharp delay is lost in a sum. In the data, both gains are
// first lowered by `leak`.
FlowDraws draw_event_flows(const std::vector<RotatedBlock>& blocks, const SourceBins& bins,
                           double leak, double scale, const SurrogatePlan& plan, Workers& workers);

// The mean gain of some tallies if their events came at the expected rate.
double chance_gain(const AgeTallies& tallies);

}  // namespace storedinfo
