// What a question takes as known about each event. Whatever a measurement's bins hide of it passes
// for information, so its bins can be made finer or coarser to see how much that is.
#pragma once

#include <optional>

#include "tables/joint.h"

namespace storedinfo {

// Finer bins are needed where what is known all but fixes the target, which leaves most cells
// empty. So they need only this many events a cell.
constexpr double kLeastPerCell = 0.5;

// A series' own past, in this many times its bins. Whatever coarse bins hide of it, an older value
// or a series that follows it can reveal.
constexpr std::size_t kFiner = 4;
Binned bin_finer(const Series& series, const Layout& layout, BinRule rule, Workers& workers);

// A group's conditions, binned, as terms at the target's own row. Few distinct values always keep a
// bin each.
class Conditions {
 public:
  Conditions(const std::vector<Series>& given, const Layout& layout, const BinRule& rule,
             Workers& workers);

  const Terms& terms() const { return terms_; }

 private:
  std::vector<Binned> binned_;
  Terms terms_;
};

// The conditions that had to be binned, in much finer bins. Surrogates that swap values only among
// events that agree in these keep what the coarser bins hide.
std::vector<Binned> finer_conditions(const std::vector<Series>& given, const Terms& binned,
                                     Workers& workers);

// The question with half the bins for each known measurement, if there is one.
std::optional<Question> coarser(Question question);

// A question, and the bins that were made for it alone.
struct Refined {
  Question question;
  std::vector<std::unique_ptr<Binned>> own{};
};

// The question with twice the bins for each measured condition that has the default ones. There is
// none if tables of that many events could not fill them.
std::optional<Refined> finer(const Question& question, double events, Workers& workers);

}  // namespace storedinfo
