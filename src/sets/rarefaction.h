// Rarefaction: what a trial would have scored had only some of its items been shown.
#pragma once

#include <cstddef>

#include "sets/distribution.h"
#include "sets/trials.h"

namespace storedinfo {

// Calls `visit(count, chance)` for each number of `marked` things that a random `drawn` of `all`
// can hold.
template <typename Visit>
void each_draw(double all, double marked, double drawn, Visit visit) {
  const Design urn(all, marked, drawn);
  const Window window = Distribution(urn, 0).window();
  double count = urn.lowest() + window.first;
  for (const double chance : window.probabilities) {
    visit(count, chance);
    count += 1;
  }
}

// Calls `visit(design, correct, chance)` for each score that a random `items` of a trial's shown
// items can have. The other items leave the report. In a set they leave the pool too, and the wrong
// reports all stay. A cue takes its answer with it, whether right or wrong.
template <typename Visit>
void each_subsample(const Trials& trials, std::size_t row, double items, Visit visit) {
  const double pool = trials.pool[row];
  const double shown = trials.shown[row];
  const double reported = trials.reported[row];
  const double correct = trials.correct[row];
  if (trials.is_cued(row)) {
    each_draw(shown, reported, items, [&](double answers, double chance_of_answers) {
      each_draw(reported, correct, answers, [&](double kept, double chance) {
        visit(Design::cued(pool, answers), kept, chance_of_answers * chance);
      });
    });
  } else {
    each_draw(shown, correct, items, [&](double kept, double chance) {
      visit(Design(pool - shown + items, items, reported - correct + kept), kept, chance);
    });
  }
}

}  // namespace storedinfo
