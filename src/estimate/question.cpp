#include "estimate/question.h"

#include <cmath>

#include "estimate/map.h"
#include "tables/events.h"

namespace storedinfo {
namespace {

// A question's counts, and the map of each of its tables.
class Answer {
 public:
  Answer(const Question& question, const States& source, Positions blocks, Rounds rounds,
         Workers& workers)
      : question_(question),
        source_(source),
        blocks_(std::move(blocks)),
        counts_(source, question.target, *question.strata, blocks_, workers),
        margins_(question.strata->tables()),
        maps_(question.strata->tables()) {
    const Strata& strata = *question.strata;
    const auto cells = static_cast<double>(source.count() * question.target.bins);
    const double each = static_cast<double>(strata.count()) / static_cast<double>(maps_.size() + 1);
    Parts(maps_.size(), 1 + 6 * cells * each, workers).run([&](const Part& part) {
      for (std::size_t i = part.begin; i < part.end; ++i) {
        if (strata.first_of(i + 1) - strata.first_of(i) > 1) {
          margins_[i] = std::make_unique<Margins>(counts_.margins(i));
        }
        maps_[i].emplace(counts_.table(i), margins_[i].get(), workers, rounds);
      }
    });
  }

  Statistics statistics() const {
    // The most recent of the source's values stands for it.
    std::vector<Code> classes(source_.count());
    for (std::size_t i = 0; i < classes.size(); ++i) classes[i] = source_.code_in(i, 0);
    Covariation covariation;
    double gain = 0;
    double pairs = 0;
    for (const std::optional<FittedMap>& map : maps_) {
      covariation += map->covariation(classes.data());
      gain += map->gain();
      pairs += map->tally().pairs();
    }
    return {gain / (pairs * kLn2), covariation.correlation()};
  }

  // Without blocks, its standard error means nothing.
  Estimate estimate(Workers& workers) const {
    TableSums sums;
    for (const std::optional<FittedMap>& map : maps_) sums.add(*map);
    BlockSums blocks{};
    if (blocks_.size() > kBlocks) {
      const auto influences = [mean = sums.mean_influence()](const FittedMap& map, double* out) {
        map.influences(mean, out);
      };
      const std::vector<double> found = counts_.weigh_blocks(weights(influences), workers);
      std::copy(found.begin(), found.end(), blocks.begin());
    }
    const std::size_t sessions = question_.strata->sessions_used(counts_.stratum_sizes());
    return sums.estimate(question_.shape(), static_cast<double>(sessions), statistics().correlation,
                         blocks);
  }

  // Writes each event's local information in nats, times `scale` and plus `shift`.
  void spread(double scale, double shift, double* out, Workers& workers) const {
    EventCounts::Weights local = weights([](const FittedMap& map, double* cells) {
      for (std::size_t column = 0; column < map.pairs().columns; ++column) {
        for (std::size_t row = 0; row < map.pairs().rows; ++row) *cells++ = map.local(row, column);
      }
    });
    for (double& value : local.cells) value = value * scale + shift;
    for (double& value : local.rows) value *= scale;
    for (double& value : local.columns) value *= scale;
    counts_.spread(local, out, workers);
  }

 private:
  // The strata's parts of the local information, with the cells' from `write_cells(map, out)`.
  template <typename WriteCells>
  EventCounts::Weights weights(WriteCells write_cells) const {
    EventCounts::Weights all = counts_.empty_weights();
    const std::size_t rows = source_.count();
    const std::size_t columns = question_.target.bins;
    for (std::size_t i = 0; i < maps_.size(); ++i) {
      if (maps_[i]->tally().pairs() > 0) write_cells(*maps_[i], &all.cells[i * rows * columns]);
      const std::optional<StrataFit>& fit = maps_[i]->fit();
      if (!fit) continue;
      const std::size_t first = question_.strata->first_of(i);
      std::copy(fit->rows.begin(), fit->rows.end(), &all.rows[first * rows]);
      std::copy(fit->columns.begin(), fit->columns.end(), &all.columns[first * columns]);
    }
    return all;
  }

  const Question& question_;
  const States& source_;
  Positions blocks_;
  EventCounts counts_;
  std::vector<std::unique_ptr<Margins>> margins_;
  std::vector<std::optional<FittedMap>> maps_;
};

double count_events(const Question& question) {
  double events = 0;
  question.strata->each_chunk(0, question.target.size(), [&](auto strata, auto size, auto) {
    events += static_cast<double>(size - std::count(strata, strata + size, kNone));
  });
  return events;
}

// A map with more cells than pairs can fit small matched sets perfectly, whatever the data. Its fit
// would creep towards that without converging.
bool fits_anything(const Question& question) {
  return question.strata->matched() && count_events(question) < question.shape().cells();
}

// The answer where the tables would be too large to count, or to fit.
Estimate refusal(const Question& question) {
  Estimate estimate = question.shape().counted(count_events(question), 1);
  estimate.strata = static_cast<double>(question.target.layout->stratum_ends.size());
  if (estimate.lack == Lack::kNothing) estimate.lack = Lack::kStates;
  return estimate;
}

// Calls `use(answer)` and returns its estimate, unless the tables would be too large.
template <typename Use>
Estimate with_answer(const Question& question, Positions blocks, Workers& workers, Use use,
                     Rounds rounds = Rounds::kToConvergence) {
  const Strata& strata = *question.strata;
  const States source(question.source, workers);
  const auto rows = static_cast<double>(source.count());
  const auto columns = static_cast<double>(question.target.bins);
  const double cells = rows * columns * static_cast<double>(strata.tables()) +
                       (rows + columns) * static_cast<double>(strata.count());
  if (strata.too_many() || cells > kMostCells) return refusal(question);
  if (rounds == Rounds::kToConvergence && fits_anything(question)) return refusal(question);
  return use(Answer(question, source, std::move(blocks), rounds, workers));
}

}  // namespace

Shape Question::shape() const {
  const auto by_default = [](const Term& term) { return term.codes.by_default; };
  return {possible_states(source),
          static_cast<double>(target.bins),
          possible_states(strata->known().terms()),
          strata->span(),
          source.front().codes.values == target.values,
          source.front().codes.has_direction() && target.has_direction(),
          strata->matched() || target.by_default ||
              std::any_of(source.begin(), source.end(), by_default),
          needs_sets};
}

Question Question::with(const Code* old, const Code* values) const {
  Question swapped = *this;
  for (Term& term : swapped.source) {
    if (term.codes.values == old) term.codes.values = values;
  }
  if (target.values == old) swapped.target.values = values;
  return swapped;
}

Estimate estimate(const Question& question, Workers& workers) {
  return with_answer(question, cut_blocks(question.target), workers,
                     [&](const Answer& answer) { return answer.estimate(workers); });
}

double bits_alone(const Question& question, Workers& workers) {
  return with_answer(question, one_block(question.target), workers,
                     [&](const Answer& answer) { return answer.estimate(workers); })
      .bits;
}

Statistics statistics(const Question& question, Workers& workers) {
  Statistics found;
  with_answer(
      question, one_block(question.target), workers,
      [&](const Answer& answer) {
        found = answer.statistics();
        return Estimate();
      },
      question.needs_sets ? Rounds::kOne : Rounds::kToConvergence);
  return found;
}

Estimate local_information(const Question& question, bool corrected, double* out,
                           Workers& workers) {
  return with_answer(question, cut_blocks(question.target), workers, [&](const Answer& answer) {
    const Estimate whole = answer.estimate(workers);
    if (!corrected) {
      answer.spread(1 / kLn2, 0, out, workers);
    } else if (whole.lack == Lack::kNothing) {
      const double scale = std::pow(question.shape().retained(whole.pairs, whole.strata), -2);
      answer.spread(scale / kLn2, whole.bits - scale * whole.plugin, out, workers);
    }
    return whole;
  });
}

}  // namespace storedinfo
