#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "medpc/medpc.h"
#include "medpc/numerals.h"
#include "medpc/text.h"

namespace storedinfo {

// Assembles sessions from what a layout's reader finds, under the rules that all layouts share.
class MedpcBuilder {
 public:
  explicit MedpcBuilder(const Lines& lines) : lines_(lines) {}

  bool in_session() const { return in_session_; }
  bool in_header() const { return in_session_ && file_.sessions.back().variables.empty(); }
  bool has_sessions() const { return !file_.sessions.empty(); }

  void start_session();
  void end_session();
  void set_field(Field field, std::string_view value);
  // A comment belongs to the session above it, or else to the next.
  void add_comment(std::string_view comment);
  void start_variable(char letter);

  // Reads the value at the start of `text` into the latest variable.
  Numeral add_value(std::string_view text) {
    const std::optional<Numeral> numeral = read_numeral(text);
    if (!numeral) lines_.fail("holds something that is not a number");
    if (numeral->mark != 0 && numeral->mark != decimal_mark_) set_decimal_mark(numeral->mark);
    ++values_seen_;
    if ((!sealed_ && numeral->value >= 0) || !is_past_end(*numeral)) {
      file_.sessions.back().variables.back().values.push_back(numeral->value);
    }
    return *numeral;
  }
  // Records that an array's value has lost digits, if its exponent left room for too few.
  void note_exponent(const Numeral& numeral);
  // How many values the latest variable has had, counting its seal and what follows.
  std::size_t values_seen() const { return values_seen_; }

  MedpcFile finish();

 private:
  void check_text(std::string_view text) const;
  void set_decimal_mark(char mark);
  // Is this the seal that ends an array, or a value after it?
  bool is_past_end(Numeral numeral);

  const Lines& lines_;
  MedpcFile file_;
  std::optional<std::string> early_comment_;
  std::size_t values_seen_ = 0;
  char decimal_mark_ = 0;
  bool in_session_ = false;
  bool sealed_ = false;
};

// Each reads from the current line to the end of the file.
void read_annotated(Lines& lines, MedpcBuilder& builder);
void read_stripped(Lines& lines, MedpcBuilder& builder);

}  // namespace storedinfo
