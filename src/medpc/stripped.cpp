// Files with one value a line and no labels, in which a line's place gives its meaning.

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <string_view>

#include "medpc/builder.h"

namespace storedinfo {
namespace {

// The header ends with this value, which a program may have kept in single precision.
constexpr double kSeparator = 0.3;
constexpr double kSingleError = 1e-6;

bool is_separator(std::string_view line) {
  const std::optional<Numeral> value = read_numeral(line);
  return value && value->length == line.size() &&
         std::abs(value->value - kSeparator) <= kSingleError;
}

// Some versions write a note between the group and the box, which puts the separator a line later.
// `ahead` is a copy that stands on the group's line.
bool finds_note(Lines ahead) {
  constexpr int kLinesFromBoxToSeparator = 9;
  ahead.next();
  ahead.next();
  for (int line = 0; line < kLinesFromBoxToSeparator; ++line) ahead.next_filled();
  return is_separator(ahead.text());
}

class StrippedReader {
 public:
  StrippedReader(Lines& lines, MedpcBuilder& builder) : lines_(lines), builder_(builder) {}

  void read_session() {
    read_header();
    std::array<std::size_t, kLetters> lengths{};
    for (std::size_t& length : lengths) length = next_count();
    for (std::size_t letter = 0; letter < kLetters; ++letter) {
      builder_.start_variable(static_cast<char>('A' + letter));
      while (builder_.values_seen() < lengths[letter]) {
        const std::string_view line = next_line();
        if (builder_.add_value(line).length != line.size()) lines_.fail("holds several values");
      }
    }
  }

 private:
  void read_header() {
    const bool first = !builder_.has_sessions();
    misfit_ = first
                  ? "does not fit the header of a MED-PC data file"
                  : "does not fit a session's header, so the one above has values too many or few";
    builder_.start_session();
    builder_.set_field(kStartDate, join_three(whole_number(lines_.text()), '/'));
    builder_.set_field(kEndDate, join_three(whole_number(next_line()), '/'));
    for (const Field field : {kSubject, kExperiment, kGroup}) {
      builder_.set_field(field, next_text());
    }
    if (first) has_note_ = finds_note(lines_);
    if (has_note_ && !next_text().empty()) builder_.add_comment(lines_.text());
    builder_.set_field(kBox, next_text());
    builder_.set_field(kStartTime, join_three(whole_number(next_line()), ':'));
    builder_.set_field(kEndTime, join_three(whole_number(next_line()), ':'));
    next_count();  // Of single variables, and then of arrays. Their lengths say the same.
    next_count();
    if (!is_separator(next_line())) lines_.fail(misfit_);
  }

  void advance(bool moved) const {
    if (!moved) lines_.fail("ends the file in the middle of a session");
  }

  // A line of free text, which may be blank.
  std::string_view next_text() {
    advance(lines_.next());
    return lines_.text();
  }

  std::string_view next_line() {
    advance(lines_.next_filled());
    return lines_.text();
  }

  std::string whole_number(std::string_view line) const {
    constexpr std::size_t kMostDigits = 9;
    if (line.size() > kMostDigits || !std::all_of(line.begin(), line.end(), is_digit)) {
      lines_.fail(misfit_);
    }
    return std::string(line);
  }

  std::size_t next_count() { return std::stoul(whole_number(next_line())); }

  std::string join_three(std::string first, char separator) {
    for (int part = 1; part < 3; ++part) first += separator + whole_number(next_line());
    return first;
  }

  Lines& lines_;
  MedpcBuilder& builder_;
  const char* misfit_ = "";
  bool has_note_ = false;  // The first header decides, so that a stray value never passes for one.
};

}  // namespace

void read_stripped(Lines& lines, MedpcBuilder& builder) {
  StrippedReader reader(lines, builder);
  do {
    if (lines.text().front() == '\\') {
      builder.add_comment(lines.text().substr(1));
    } else {
      reader.read_session();
    }
  } while (lines.next_filled());
}

}  // namespace storedinfo
