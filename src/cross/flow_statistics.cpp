#include "cross/flow_statistics.h"

#include <cmath>
#include <numeric>
#include <optional>

#include "estimate/regression.h"
#include "support/error.h"

namespace storedinfo {
namespace {

// The score some rows before each, or the mean score of 0 where there is none.
std::vector<float> value_before(const float* scores, std::size_t back, const Layout& layout) {
  std::vector<float> earlier(layout.size);
  std::size_t begin = 0;
  for (const std::size_t end : layout.stretch_ends) {
    for (std::size_t row = begin + back; row < end; ++row) {
      if (!std::isnan(scores[row - back])) earlier[row] = scores[row - back];
    }
    begin = end;
  }
  return earlier;
}

}  // namespace

WholeTable::WholeTable(const Question& question, const FlowEvents& events, Workers& workers)
    : width_((question.target.bins + 3) / 4) {
  const std::size_t size = events.size();
  const std::size_t classes = 4 * width_;
  if (static_cast<double>(std::max(size, question.strata->count()) * width_) > 2 * kMostCells) {
    throw storedinfo_error("The target has too many states to test in so long a series.");
  }
  const States source(question.source, workers);
  sources_ = events.states_of(source);
  source_weights_.resize(source.count());
  for (const Count state : sources_) ++source_weights_[state];
  for (std::size_t state = 0; state < source.count(); ++state) {
    source_weights_[state] = static_cast<float>(size) / std::max(source_weights_[state], 1.0F);
    source_classes_.push_back(source.code_in(state, 0));
  }

  const auto class_of = [&](std::size_t event) {
    return question.target.values[events.rows[event]];
  };
  // The strata are the estimate's. The shares in a short window would hold the target's own past,
  // which a source that follows the target reveals.
  const Positions strata = question.strata->by_row();
  Positions counts(question.strata->count() * classes);
  Positions sizes(question.strata->count());
  for (std::size_t i = 0; i < size; ++i) {
    ++counts[strata[events.rows[i]] * classes + class_of(i)];
    ++sizes[strata[events.rows[i]]];
  }
  first_cells_ = events.states_of(question.strata->known());
  departures_.resize(size * width_);
  std::vector<double> spreads(question.strata->tables() * classes);
  for (std::size_t i = 0; i < size; ++i) {
    const Count set = strata[events.rows[i]];
    for (std::size_t k = 0; k < classes; ++k) {
      const double departure =
          (k == class_of(i) ? 1 : 0) - static_cast<double>(counts[set * classes + k]) / sizes[set];
      departures_[i * width_ + k / 4][k % 4] = static_cast<float>(departure);
      spreads[first_cells_[i] * classes + k] += departure * departure;
    }
    first_cells_[i] *= static_cast<Count>(source.count());
  }
  // The classes' departures add up to 0, so one of them is redundant.
  const double free = 1 - 1 / static_cast<double>(question.target.bins);
  for (const double spread : spreads) {
    target_weights_.push_back(static_cast<float>(spread > 0 ? free / spread : 0));
  }
}

WholeTable::Departure WholeTable::of(const Count* donors) const {
  const std::size_t states = source_weights_.size();
  std::vector<Four> cells(target_weights_.size() / 4 * states);
  const auto add_up = [&, sums = cells.data(), own = departures_.data()](std::size_t width) {
    for (std::size_t i = 0; i < sources_.size(); ++i) {
      Four* cell = sums + (first_cells_[i] + sources_[donors[i]]) * width;
      for (std::size_t k = 0; k < width; ++k) cell[k] += own[i * width + k];
    }
  };
  width_ == 1 ? add_up(1) : add_up(width_);
  Departure found{0, 0};
  for (std::size_t row = 0; row < cells.size() / width_; ++row) {
    const float* weights = &target_weights_[row / states * 4 * width_];
    for (std::size_t k = 0; k < 4 * width_; ++k) {
      const double cell = cells[row * width_ + k / 4][k % 4];
      found.chi_squared += cell * cell * weights[k] * source_weights_[row % states];
      found.trend += cell * static_cast<double>(k) * source_classes_[row % states];
    }
  }
  return found;
}

// A stretch's mean holds its future, which biases these products. Halving the stretches doubles
// that bias, so twice the one less the other is free of it.
Shifts::Shifts(const Flow& flow, const FlowEvents& events, Workers& workers)
    : sources_(events.size()), means_(events.size()), spreads_(events.size()) {
  const Layout& layout = events.layout;
  // An event's place in its stretch takes up a drift that both series share.
  std::vector<float> places(layout.size, static_cast<float>(kNaN));
  for (std::size_t i = 0; i < events.stretch_ends.size(); ++i) {
    const std::size_t first = begin_of(events.stretch_ends, i);
    const std::size_t size = events.stretch_ends[i] - first;
    for (std::size_t k = 0; k < size; ++k) {
      places[events.rows[first + k]] = static_cast<float>(k) / static_cast<float>(size);
    }
  }
  Measurements known = flow.known().measurements;
  known.push_back({places.data(), 0});
  // BIC drops steps that are too weak to help a forecast, but a source that follows the target can
  // still reveal them. Such steps fade quickly, so these sensitive sums allow for a few more.
  constexpr Count kMoreSteps = 3;
  std::vector<std::vector<float>> older;
  const FlowTerms& terms = flow.terms();
  for (Count step = 1; terms.history_chosen && step <= kMoreSteps; ++step) {
    older.push_back(value_before(terms.target->scores(), terms.history + step, layout));
    known.push_back({older.back().data(), 0});
  }
  const Measurement source{flow.terms().source->scores(), flow.terms().first_back};
  const Measurement target{flow.terms().target->scores(), 0};
  for (const std::size_t parts : {1, 2}) {
    const Strata levels(layout, events.cuts([parts](std::size_t) { return parts; }), events.span,
                        flow.known().symbols, {}, workers);
    const Regression fit(levels, known, {source, source.square(), target}, workers);
    const Scores line = fit.residuals(0, workers);
    const Scores curve = fit.residuals(1, workers);
    const Scores surprise = fit.residuals(2, workers);
    const Scores spread =
        Regression(levels, known, {{surprise.get(), 0, true}}, workers).residuals(0, workers);
    const std::size_t lane = 2 * (parts - 1);
    const float weight = parts == 1 ? 2 : -1;
    for (std::size_t i = 0; i < events.size(); ++i) {
      const Count row = events.rows[i];
      sources_[i][lane] = line[row];
      sources_[i][lane + 1] = curve[row];
      means_[i][lane] = means_[i][lane + 1] = weight * surprise[row];
      spreads_[i][lane] = weight * spread[row];
    }
  }
}

void Shifts::of(const Count* donors, double* out) const {
  std::fill_n(out, kCount, 0);
  // Sums in single precision are kept short.
  for (std::size_t begin = 0; begin < sources_.size(); begin += kChunk) {
    Four means{};
    Four spreads{};
    for (std::size_t i = begin; i < std::min(begin + kChunk, sources_.size()); ++i) {
      means += sources_[donors[i]] * means_[i];
      spreads += sources_[donors[i]] * spreads_[i];
    }
    out[0] += means[0] + means[2];
    out[1] += means[1] + means[3];
    out[2] += spreads[0] + spreads[2];
  }
}

namespace {

// `flow` is null for cross information.
FlowDraws draw_table(const Question& question, const Known& known, const float* forecast,
                     const Flow* flow, const SurrogatePlan& plan, Workers& workers) {
  using Sides = FlowStatistic::Sides;
  const FlowEvents events(*question.strata, known.symbols, forecast, workers);
  const WholeTable table(question, events, workers);
  std::optional<Shifts> shifts;
  std::vector<Sides> sides{Sides::kNeither, Sides::kUpper};
  if (flow != nullptr && flow->terms().source->measured() && flow->terms().target->measured()) {
    shifts.emplace(*flow, events, workers);
    sides.insert(sides.end(), Shifts::kCount, Sides::kBoth);
  } else if (question.shape().has_direction) {
    sides.push_back(Sides::kBoth);
  }
  const auto measure = [&](const Count* donors, double* out) {
    const WholeTable::Departure departure = table.of(donors);
    out[0] = departure.chi_squared / (2 * kLn2 * static_cast<double>(events.size()));
    out[1] = std::sqrt(departure.chi_squared);  // The root is about as symmetric as the others.
    if (shifts) {
      shifts->of(donors, out + 2);
    } else if (sides.size() > 2) {
      out[2] = departure.trend;
    }
  };
  return draw_sources(events, sides, measure, 2,
                      {plan.surrogates, own_seed(plan.seed, question.target)}, workers);
}

}  // namespace

FlowDraws draw_flow(const Flow& flow, const SurrogatePlan& plan, Workers& workers) {
  return draw_table(flow.question(), flow.known(), flow.forecast(), &flow, plan, workers);
}

FlowDraws draw_cross(const Question& question, const Column& target, const Known& given,
                     const SurrogatePlan& plan, Workers& workers) {
  const Layout& layout = *question.target.layout;
  const Strata levels(layout, layout.stratum_ends, 0, given.symbols, {}, workers);
  return draw_table(question, given, forecast_of(target, given, levels, workers).get(), nullptr,
                    plan, workers);
}

double excess_over_chance(const FlowDraws& draws) {
  if (draws.shifted.empty()) return kNaN;
  const auto excess = [](const FlowStatistic& statistic) {
    const std::vector<double>& values = statistic.simulated;
    return statistic.observed -
           std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
  };
  return std::max(excess(draws.shifted.front()), excess(draws.permuted.front()));
}

}  // namespace storedinfo
