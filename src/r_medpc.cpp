#include <Rcpp/Lightest>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "medpc/events.h"
#include "medpc/medpc.h"
#include "r_workers.h"

namespace {

using Rcpp::Named;

Rcpp::List variables_for_r(const std::vector<storedinfo::Variable>& variables) {
  Rcpp::List values(variables.size());
  Rcpp::CharacterVector letters(variables.size());
  for (R_xlen_t index = 0; index < values.size(); ++index) {
    const storedinfo::Variable& variable = variables[static_cast<std::size_t>(index)];
    values[index] = Rcpp::NumericVector(variable.values.begin(), variable.values.end());
    letters[index] = Rf_mkCharLen(&variable.letter, 1);
  }
  values.names() = letters;
  return values;
}

// The header fields of each session in turn, a list of each one's variables, and doubtful lines.
Rcpp::List file_for_r(const storedinfo::MedpcFile& file, storedinfo::Workers& workers) {
  Rcpp::CharacterVector fields(file.sessions.size() * storedinfo::kFieldCount);
  Rcpp::List variables(file.sessions.size());
  R_xlen_t next_field = 0;
  R_xlen_t next_session = 0;
  for (const storedinfo::Session& session : file.sessions) {
    workers.checkpoint();
    for (const std::optional<std::string>& field : session.fields) {
      fields[next_field++] =
          field ? Rf_mkCharLenCE(field->data(), static_cast<int>(field->size()), CE_UTF8)
                : NA_STRING;
    }
    variables[next_session++] = variables_for_r(session.variables);
  }
  return Rcpp::List::create(Named("fields") = fields, Named("variables") = variables,
                            Named("without_end") = file.line_without_end,
                            Named("past_seal") = file.line_past_seal);
}

// Files that R has read, held until there are enough to be worth parsing on threads.
class Batch {
 public:
  void add(const Rcpp::RawVector& bytes) {
    held_.push_back(bytes);
    texts_.emplace_back(reinterpret_cast<const char*>(bytes.begin()), bytes.size());
    bytes_ += static_cast<double>(bytes.size());
  }

  bool full() const { return bytes_ > kEnoughBytes || texts_.size() == kEnoughFiles; }

  using Outcome = std::variant<storedinfo::MedpcFile, storedinfo::DamagedLine>;

  std::vector<Outcome> parse(storedinfo::Workers& workers) const {
    std::vector<Outcome> outcomes(texts_.size());
    workers.run(texts_.size(), kNanosecondsPerByte * bytes_, [&](std::size_t file, std::size_t) {
      try {
        outcomes[file] = storedinfo::parse_medpc(texts_[file], workers);
      } catch (const storedinfo::DamagedLine& line) {
        outcomes[file] = line;
      }
    });
    return outcomes;
  }

 private:
  static constexpr double kEnoughBytes = 1e6;
  static constexpr std::size_t kEnoughFiles = 256;
  static constexpr double kNanosecondsPerByte = 2;

  std::vector<Rcpp::RawVector> held_;
  std::vector<std::string_view> texts_;
  double bytes_ = 0;
};

storedinfo::Array array_at(SEXP arrays, R_xlen_t index) {
  SEXP array = VECTOR_ELT(arrays, index);
  return {REAL_RO(array), static_cast<std::size_t>(Rf_xlength(array))};
}

}  // namespace

// `read` gives the bytes of a file from its number, and `refuse` signals an error about one.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_read_medpc(int count, const Rcpp::Function& read, const Rcpp::Function& refuse,
                          SEXP runtime) {
  Rcpp::List files(count);
  int done = 0;
  Batch batch;
  storedinfo::Workers workers = storedinfo::workers_from(runtime);
  // A cost of 0 keeps these tasks, which call R, on this thread.
  workers.run(static_cast<std::size_t>(count), 0, [&](std::size_t task, std::size_t /*worker*/) {
    const int number = static_cast<int>(task) + 1;
    batch.add(read(number));
    if (!batch.full() && number < count) return;
    for (const Batch::Outcome& outcome : std::exchange(batch, {}).parse(workers)) {
      if (const auto* line = std::get_if<storedinfo::DamagedLine>(&outcome)) {
        refuse(done + 1, line->number, line->cause,
               Rcpp::RawVector(line->excerpt.begin(), line->excerpt.end()));
      }
      files[done++] = file_for_r(std::get<storedinfo::MedpcFile>(outcome), workers);
    }
  });
  return files;
}

// `times` is a list of double vectors, one a session. So is `codes`, unless it is NULL.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_decode_events(SEXP times, SEXP codes, int packing, double multiplier, double unit,
                             bool deltas, SEXP runtime) {
  const R_xlen_t size = Rf_xlength(times);
  std::vector<storedinfo::EventArrays> sessions;
  std::vector<std::size_t> offsets = {0};
  for (R_xlen_t index = 0; index < size; ++index) {
    sessions.emplace_back(array_at(times, index), codes == R_NilValue
                                                      ? std::nullopt
                                                      : std::optional(array_at(codes, index)));
    offsets.push_back(offsets.back() + sessions.back().count());
  }
  const storedinfo::Coding coding{static_cast<storedinfo::Packing>(packing), multiplier, unit,
                                  deltas};
  Rcpp::NumericVector time(Rcpp::no_init(static_cast<R_xlen_t>(offsets.back())));
  Rcpp::IntegerVector code(Rcpp::no_init(time.size()));
  Rcpp::NumericVector count(size);
  Rcpp::IntegerVector fault(size);
  Rcpp::NumericVector slot(size);
  constexpr double kNanosecondsPerEvent = 10;
  storedinfo::Workers workers = storedinfo::workers_from(runtime);
  // begin() returns a stored pointer and calls nothing in R, so threads may use it.
  workers.run(sessions.size(), kNanosecondsPerEvent * static_cast<double>(offsets.back()),
              [&](std::size_t index, std::size_t /*worker*/) {
                const storedinfo::Decoded decoded = storedinfo::decode_events(
                    sessions[index], coding, NA_INTEGER, time.begin() + offsets[index],
                    code.begin() + offsets[index], workers);
                count.begin()[index] = static_cast<double>(sessions[index].count());
                fault.begin()[index] = static_cast<int>(decoded.fault);
                slot.begin()[index] = static_cast<double>(decoded.index);
              });
  return Rcpp::List::create(Named("time") = time, Named("code") = code, Named("count") = count,
                            Named("fault") = fault, Named("slot") = slot);
}
