#include <Rcpp/Lightest>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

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

// A matrix with a row for each session and a named column for each field.
Rcpp::CharacterMatrix fields_for_r(const std::vector<storedinfo::Session>& sessions) {
  Rcpp::CharacterMatrix fields(static_cast<int>(sessions.size()), storedinfo::kFieldCount);
  Rcpp::CharacterVector names(storedinfo::kFieldCount);
  R_xlen_t next = 0;
  for (std::size_t column = 0; column < storedinfo::kFieldCount; ++column) {
    names[static_cast<R_xlen_t>(column)] = storedinfo::kFieldNames[column];
    for (const storedinfo::Session& session : sessions) {
      const std::optional<std::string>& field = session.fields[column];
      fields[next++] = field
                           ? Rf_mkCharLenCE(field->data(), static_cast<int>(field->size()), CE_UTF8)
                           : NA_STRING;
    }
  }
  fields.attr("dimnames") = Rcpp::List::create(R_NilValue, names);
  return fields;
}

double line_for_r(std::optional<std::size_t> line) {
  return line ? static_cast<double>(*line) : NA_REAL;
}

// The sessions' header fields, a list of each one's variables, and the doubtful lines.
Rcpp::List file_for_r(const storedinfo::MedpcFile& file, storedinfo::Workers& workers) {
  Rcpp::List variables(file.sessions.size());
  R_xlen_t next = 0;
  for (const storedinfo::Session& session : file.sessions) {
    workers.checkpoint();
    variables[next++] = variables_for_r(session.variables);
  }
  const auto rounded = file.rounded.value_or(storedinfo::RoundedValue{});
  return Rcpp::List::create(Named("fields") = fields_for_r(file.sessions),
                            Named("variables") = variables,
                            Named("without_end") = line_for_r(file.line_without_end),
                            Named("past_seal") = line_for_r(file.line_past_seal),
                            Named("rounded") = file.rounded ? line_for_r(rounded.line) : NA_REAL,
                            Named("rounded_array") = std::string(1, rounded.letter),
                            Named("rounded_digits") = rounded.digits);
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
        const Rcpp::RawVector excerpt(line->excerpt.begin(), line->excerpt.end());
        refuse(done + 1,
               Rcpp::List::create(Named("line") = line->number, Named("cause") = line->cause,
                                  Named("excerpt") = excerpt));
      }
      files[done++] = file_for_r(std::get<storedinfo::MedpcFile>(outcome), workers);
    }
  });
  return files;
}
