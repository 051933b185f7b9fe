#include "medpc/medpc.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "binning/decimals.h"
#include "medpc/builder.h"

namespace storedinfo {
namespace {

// A program ends an array with this value, which is printed to the file's own decimals.
constexpr double kSeal = -987.987;
constexpr std::size_t kSealDecimals = 3;

bool is_seal(const Numeral& numeral) {
  const std::size_t decimals =
      numeral.plain ? std::min(numeral.decimals, kSealDecimals) : kSealDecimals;
  return std::abs(numeral.value - kSeal) < 0.5 / kPowersOfTen[decimals];
}

}  // namespace

void MedpcBuilder::start_session() {
  end_session();
  file_.sessions.emplace_back().fields[kComment] = std::exchange(early_comment_, std::nullopt);
  in_session_ = true;
}

void MedpcBuilder::end_session() {
  if (!in_session_) return;
  if (in_header()) lines_.fail("ends a session that has no variables, so part of it is lost");
  std::vector<Variable>& variables = file_.sessions.back().variables;
  std::sort(variables.begin(), variables.end(),
            [](const Variable& left, const Variable& right) { return left.letter < right.letter; });
  in_session_ = false;
}

void MedpcBuilder::check_text(std::string_view text) const {
  if (text.find('\0') != std::string_view::npos) lines_.fail("is not text");
}

void MedpcBuilder::set_field(Field field, std::string_view value) {
  check_text(value);
  std::optional<std::string>& slot = file_.sessions.back().fields[field];
  if (slot) lines_.fail("repeats a part of the header, so the session above is incomplete");
  value = trim(value);
  const std::size_t tab = value.find('\t');  // A spreadsheet puts one before a note.
  slot = trim(value.substr(0, tab));
  if (tab != std::string_view::npos) add_comment(value.substr(tab));
}

void MedpcBuilder::add_comment(std::string_view comment) {
  check_text(comment);
  auto& slot = in_session_ ? file_.sessions.back().fields[kComment] : early_comment_;
  (slot ? slot->append("\n") : slot.emplace()).append(trim(comment));
}

void MedpcBuilder::start_variable(char letter) {
  if (!in_session_) lines_.fail("holds a variable, but no session's header comes before it");
  std::vector<Variable>& variables = file_.sessions.back().variables;
  if (std::any_of(variables.begin(), variables.end(),
                  [letter](const Variable& variable) { return variable.letter == letter; })) {
    lines_.fail("repeats a variable of its session, so a header may be lost");
  }
  variables.push_back({letter, {}});
  values_seen_ = 0;
  sealed_ = false;
}

void MedpcBuilder::note_exponent(const Numeral& numeral) {
  constexpr std::size_t kEnoughDigits = 7;  // Hundredths of a second, for a day.
  const bool large = std::isfinite(numeral.value) && numeral.value >= 10;
  if (large && numeral.digits < kEnoughDigits && !file_.rounded) {
    file_.rounded = {lines_.number(), file_.sessions.back().variables.back().letter,
                     numeral.digits};
  }
}

void MedpcBuilder::set_decimal_mark(char mark) {
  if (decimal_mark_ != 0) lines_.fail("mixes decimal commas with decimal points");
  decimal_mark_ = mark;
}

bool MedpcBuilder::is_past_end(Numeral numeral) {
  if (is_seal(numeral)) {
    sealed_ = true;
  } else if (sealed_ && numeral.value != 0 && !file_.line_past_seal) {
    file_.line_past_seal = lines_.number();
  }
  return sealed_;
}

MedpcFile MedpcBuilder::finish() {
  if (!has_sessions()) lines_.fail("ends a file that is empty of sessions");
  if (!in_session_) lines_.fail("ends the file where a session should begin");
  end_session();
  if (!lines_.has_line_end() && !starts_with(lines_.text(), "\\")) {
    file_.line_without_end = lines_.number();
  }
  return std::move(file_);
}

MedpcFile parse_medpc(std::string_view text, Workers& workers) {
  Lines lines(text, workers);
  MedpcBuilder builder(lines);
  if (lines.next_filled()) {
    const bool stripped = std::all_of(lines.text().begin(), lines.text().end(), is_digit);
    (stripped ? read_stripped : read_annotated)(lines, builder);
  }
  return builder.finish();
}

}  // namespace storedinfo
