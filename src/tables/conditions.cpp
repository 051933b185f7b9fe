#include "tables/conditions.h"

#include <cmath>

#include "binning/whole_numbers.h"

namespace storedinfo {
namespace {

constexpr std::size_t kUsualBins = 4;
constexpr std::size_t kFinestBins = 64;
constexpr double kLeastPerState = 8;

Binned bin_condition(const Series& series, const Layout& layout, std::size_t bins,
                     double least_values, Workers& workers) {
  Binned binned = bin_unclocked(series, layout,
                                {BinRule::Kind::kQuantile, bins, {}, true, least_values}, workers);
  if (binned.origin == Binned::Origin::kDefaultBins) add_halved(binned);
  return binned;
}

bool can_double(const Term& term) {
  return term.binned->refinable != nullptr && 2 * term.codes().bins <= kFinestBins;
}

}  // namespace

Binned bin_finer(const Series& series, const Layout& layout, BinRule rule, Workers& workers) {
  rule.bins = std::min(kFiner * rule.bins, kMostBins);
  return bin_series(series, layout, rule, workers);
}

Conditions::Conditions(const std::vector<Series>& given, const Layout& layout, const BinRule& rule,
                       Workers& workers) {
  const std::size_t bins = rule.kind == BinRule::Kind::kQuantile ? rule.bins : kUsualBins;
  binned_.reserve(given.size());
  for (const Series& series : given) {
    Binned& binned =
        binned_.emplace_back(bin_condition(series, layout, bins, rule.least_values, workers));
    if (rule.by_default && binned.halved) binned.refinable = &series;
    terms_.push_back({&binned, 0});
  }
}

std::vector<Binned> finer_conditions(const std::vector<Series>& given, const Terms& binned,
                                     Workers& workers) {
  if (given.empty()) return {};
  // More events show a smaller leak, and afford finer bins. Several conditions share that fineness.
  const Layout& layout = *binned.front().codes().layout;
  const double each = layout.stratum_rows();
  const auto has_bins = [](const Series& series) { return series.symbols == 0; };
  const double measured =
      std::max(static_cast<double>(std::count_if(given.begin(), given.end(), has_bins)), 1.0);
  const double bins = 4 * std::ceil(std::pow(std::max(each / 256, 8.0), 1 / measured));
  const BinRule rule{
      BinRule::Kind::kQuantile, static_cast<std::size_t>(std::min(bins, 252.0)), {}, true};
  std::vector<Binned> finer;
  for (std::size_t i = 0; i < given.size(); ++i) {
    Binned fine = bin_series(given[i], layout, rule, workers);
    if (fine.bins_used > binned[i].binned->bins_used) finer.push_back(std::move(fine));
  }
  return finer;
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

std::optional<Refined> finer(const Question& question, double events, Workers& workers) {
  const auto doubled =
      static_cast<int>(std::count_if(question.known.begin(), question.known.end(), can_double));
  const double least =
      std::max(kLeastPerCell * question.cells(), kLeastPerState * states_used(question.known));
  if (doubled == 0 || events < std::ldexp(least, doubled)) return {};
  Refined refined{question};
  for (Term& term : refined.question.known) {
    const Series* series = term.binned->refinable;
    if (series == nullptr) continue;
    const std::size_t bins = (can_double(term) ? 2 : 1) * term.codes().bins;
    auto binned = std::make_unique<Binned>(
        bin_condition(*series, question.layout(), bins, kLeastAlone, workers));
    binned->refinable = series;
    term.binned = refined.own.emplace_back(std::move(binned)).get();
  }
  return refined;
}

}  // namespace storedinfo
