// Where to cut a train's age, the time since its last event, into bins.
#pragma once

#include "cross/tracks.h"

namespace storedinfo {

// Each edge has one of these shares of the target's events at or below it.
std::vector<Tick> edges_by_share(const Train& train, const Windows& windows,
                                 const std::vector<double>& shares);

// Edges where the target's rate changes most, for at most `bins` bins. Quantiles would put a sharp
// onset inside a bin, and a source could then seem to tell what is only the place in that bin.
std::vector<Tick> edges_by_rate(const Train& train, const Windows& windows, std::size_t bins);

}  // namespace storedinfo
