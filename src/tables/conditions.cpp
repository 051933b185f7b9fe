#include "tables/conditions.h"

#include <cmath>

#include "binning/whole_numbers.h"

namespace storedinfo {
namespace {

constexpr std::size_t kUsualBins = 4;
constexpr std::size_t kFinestBins = 64;
constexpr double kEventsPerState = 256;
constexpr double kEventsPerCell = 4;

// How many bins each measurement can have, if every joint state is to keep enough events.
double bins_afforded(const std::vector<Series>& given, const Layout& layout, Workers& workers) {
  double states = layout.stratum_rows() / kEventsPerState;
  if (states < 2 * kUsualBins) return 0;
  double measured = 0;
  for (const Series& series : given) {
    // The first values tell codes from measurements well enough for this.
    const std::size_t own = own_states(series.slice(0, std::min(series.size, kChunk)), workers);
    states /= static_cast<double>(std::max<std::size_t>(own, 1));
    measured += own == 0 ? 1 : 0;
  }
  return measured > 0 ? std::pow(states, 1 / measured) : 0;
}

}  // namespace

Conditions::Conditions(const std::vector<Series>& given, const Layout& layout, const BinRule& rule,
                       Workers& workers) {
  if (given.empty()) return;
  const std::size_t least = rule.kind == BinRule::Kind::kQuantile ? rule.bins : kUsualBins;
  const double most = rule.by_default ? bins_afforded(given, layout, workers) : 0;
  std::size_t bins = least;
  while (2 * bins <= kFinestBins && 2 * static_cast<double>(bins) <= most) bins *= 2;
  binned_.reserve(given.size());
  for (const Series& series : given) {
    binned_.push_back(
        bin_unclocked(series, layout, {BinRule::Kind::kQuantile, bins, {}, true}, workers));
    Binned* level = &binned_.back();
    terms_.push_back({level, 0});
    if (level->origin != Binned::Origin::kDefaultBins) continue;
    for (std::size_t count = bins; count > least; count /= 2) {
      level->extra_bins = true;
      level = &add_halved(*level);
    }
    add_halved(*level);
  }
}

Question affordable(Question question) {
  const auto has_extra = [](const Term& term) { return term.binned->extra_bins; };
  if (std::none_of(question.known.begin(), question.known.end(), has_extra)) return question;
  const Layout& layout = question.layout();
  const double events = count_events(question, {static_cast<Count>(layout.size)}).front();
  const double cells = events / static_cast<double>(layout.stratum_ends.size()) / kEventsPerCell;
  while (question.cells() > cells &&
         std::any_of(question.known.begin(), question.known.end(), has_extra)) {
    for (Term& term : question.known) {
      if (has_extra(term)) term.binned = term.binned->halved.get();
    }
  }
  return question;
}

std::optional<Question> coarser(Question question) {
  bool any = false;
  for (Term& term : question.known) {
    if (!term.binned->halved) continue;
    term.binned = term.binned->halved.get();
    any = true;
  }
  return any ? std::optional(std::move(question)) : std::nullopt;
}

}  // namespace storedinfo
