// Files whose lines are labelled, under a full header or a condensed one.

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "medpc/builder.h"

namespace storedinfo {
namespace {

struct Label {
  std::string_view name;
  Field field;
};

constexpr std::array<Label, 9> kFullLabels = {{{"start date:", kStartDate},
                                               {"end date:", kEndDate},
                                               {"subject:", kSubject},
                                               {"experiment:", kExperiment},
                                               {"group:", kGroup},
                                               {"box:", kBox},
                                               {"start time:", kStartTime},
                                               {"end time:", kEndTime},
                                               {"msn:", kProgram}}};

// In their order on the first line of a condensed header.
constexpr std::array<Label, 5> kCondensedLabels = {{{"box:", kBox},
                                                    {"subject:", kSubject},
                                                    {"experiment:", kExperiment},
                                                    {"group:", kGroup},
                                                    {"msn:", kProgram}}};

std::size_t find_label(std::string_view text, std::string_view name) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (starts_with(text.substr(at), name)) return at;
  }
  return std::string_view::npos;
}

// Where a note begins after the values of a line, or npos. A file that has been through a
// spreadsheet has tabs before its notes, but it may have tabs between its values too.
std::size_t find_note(std::string_view text) {
  constexpr std::size_t kNone = std::string_view::npos;
  const std::size_t tab = text.find('\t');
  if (tab == kNone) return kNone;
  const std::size_t first_value = text.find_first_not_of(" \t");
  if (tab < first_value) {
    if (!read_numeral(text.substr(first_value))) return tab;
    // Each value has a cell of its own, so only an empty cell sets a note apart.
    const std::size_t empty_cell = text.find("\t\t", first_value);
    return first_value == 1 && empty_cell < text.find(' ') ? empty_cell : kNone;
  }
  const std::size_t next = text.find_first_not_of(" \t", tab);
  if (text[tab + 1] == '\t' || !read_numeral(text.substr(next))) return tab;
  const bool tabs_align_values = text[next - 1] == ' ';
  const bool spaces_separate_values = first_value > 1 || text.find(' ', first_value) < tab;
  return spaces_separate_values && !tabs_align_values ? tab : kNone;
}

class AnnotatedReader {
 public:
  AnnotatedReader(Lines& lines, MedpcBuilder& builder) : lines_(lines), builder_(builder) {}

  void read_line() {
    const std::string_view line = lines_.text();
    if (is_digit(line.front()) && in_array_) return read_row(line);
    if (line.front() == '\\') return builder_.add_comment(line.substr(1));
    in_array_ = false;
    if (line.size() > 1 && line[1] == ':' && line.front() >= 'A' && line.front() <= 'Z') {
      return read_variable(line);
    }
    if (starts_with(line, "file:")) return builder_.end_session();
    read_header(line);
  }

 private:
  void read_header(std::string_view line) {
    if (starts_with(line, "box:") && find_label(line, "subject:") != std::string_view::npos) {
      return read_condensed_names(line);
    }
    if (starts_with(line, "start:") && builder_.in_header()) return read_condensed_times(line);
    for (const Label& label : kFullLabels) {
      if (!starts_with(line, label.name)) continue;
      if (!builder_.in_header()) start_session();
      return builder_.set_field(label.field, line.substr(label.name.size()));
    }
    if (!builder_.has_sessions()) lines_.fail("is not how a MED-PC data file begins");
    if (is_digit(line.front())) lines_.fail("holds values that belong to no array");
    if (!builder_.in_header() || line.find(':') == std::string_view::npos) {
      lines_.fail("is not a header, a variable, a row of values or a comment");
    }
    builder_.add_comment(line);  // A header line that has no column of its own.
  }

  void start_session() {
    builder_.start_session();
    scalar_format_ = {};
    array_format_ = {};
  }

  void read_condensed_names(std::string_view line) {
    start_session();
    for (std::size_t index = 0; index < kCondensedLabels.size(); ++index) {
      line.remove_prefix(kCondensedLabels[index].name.size());
      const bool last = index + 1 == kCondensedLabels.size();
      const std::size_t end =
          last ? line.size() : find_label(line, kCondensedLabels[index + 1].name);
      if (end == std::string_view::npos) lines_.fail("is a condensed header with a part missing");
      builder_.set_field(kCondensedLabels[index].field, line.substr(0, end));
      line.remove_prefix(end);
    }
  }

  void read_condensed_times(std::string_view line) {
    const std::size_t end = std::min(find_label(line, "end:"), line.size());
    set_date_and_time(line.substr(0, end), kStartDate, kStartTime);
    set_date_and_time(line.substr(end), kEndDate, kEndTime);
  }

  void set_date_and_time(std::string_view labelled, Field date, Field time) {
    const std::string_view both = trim(labelled.substr(labelled.find(':') + 1));
    const std::size_t space = std::min(both.find_first_of(" \t"), both.size());
    builder_.set_field(date, both.substr(0, space));
    builder_.set_field(time, both.substr(space));
  }

  void read_variable(std::string_view line) {
    builder_.start_variable(line.front());
    const std::string_view value = without_note(line.substr(2));
    in_array_ = value.empty();
    read_values(value, scalar_format_);
    if (builder_.values_seen() > 1) lines_.fail("gives a single variable several values");
  }

  void read_row(std::string_view line) {
    constexpr std::size_t kMostIndexDigits = 9;
    std::size_t index = 0;
    std::size_t colon = 0;
    for (; colon < std::min(line.size(), kMostIndexDigits) && is_digit(line[colon]); ++colon) {
      index = 10 * index + static_cast<std::size_t>(line[colon] - '0');
    }
    if (colon + 1 >= line.size() || line[colon] != ':') {
      lines_.fail("is not a whole row, with an index, a colon and values");
    }
    if (index != builder_.values_seen()) {
      lines_.fail("starts at index " + std::to_string(index) + " where " +
                  std::to_string(builder_.values_seen()) +
                  " is due, so values are lost or repeated");
    }
    const std::string_view values = without_note(line.substr(colon + 1));
    if (values.empty()) lines_.fail("holds something that is not a number");
    read_values(values, array_format_);
    if (index == 0) columns_ = builder_.values_seen();
    if (builder_.values_seen() - index > columns_) {
      lines_.fail("has more values than the rows above");
    }
  }

  // Moves any note to the session's comment.
  std::string_view without_note(std::string_view text) {
    const std::size_t note = find_note(text);
    if (note == std::string_view::npos) return text;
    builder_.add_comment(text.substr(note));
    return trim_end(text.substr(0, note));
  }

  void read_values(std::string_view text, PrintFormat& format) {
    while (!text.empty()) {
      lines_.checkpoint();
      std::size_t padding = 0;
      while (is_space(text[padding])) ++padding;  // A line never ends in a space.
      text.remove_prefix(padding);
      const Numeral numeral = builder_.add_value(text);
      text.remove_prefix(numeral.length);
      if (text.empty() && format.is_cut_short(numeral, padding)) {
        lines_.fail("ends in a value that is cut short");
      }
      if (!numeral.plain && in_array_) builder_.note_exponent(numeral);
      format.learn(numeral, padding);
    }
  }

  Lines& lines_;
  MedpcBuilder& builder_;
  PrintFormat scalar_format_;
  PrintFormat array_format_;
  std::size_t columns_ = 0;
  bool in_array_ = false;
};

}  // namespace

void read_annotated(Lines& lines, MedpcBuilder& builder) {
  AnnotatedReader reader(lines, builder);
  do {
    reader.read_line();
  } while (lines.next_filled());
}

}  // namespace storedinfo
