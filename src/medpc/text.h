#pragma once

#include <cstddef>
#include <exception>
#include <string>
#include <string_view>

#include "support/workers.h"

namespace storedinfo {

inline bool is_digit(char symbol) { return symbol >= '0' && symbol <= '9'; }
inline bool is_space(char symbol) { return symbol == ' ' || symbol == '\t'; }

std::string_view trim(std::string_view text);
std::string_view trim_end(std::string_view text);

// Ignores letter case. `prefix` is in lower case.
bool starts_with(std::string_view text, std::string_view prefix);

// What is wrong with a file, and where.
struct DamagedLine : std::exception {
  DamagedLine(std::size_t line_number, std::string_view line, std::string reason);

  std::size_t number;
  std::string excerpt;
  std::string cause;  // Ends the sentence "Line 7 ...".
};

// Walks through text a line at a time, whatever its line ends.
class Lines {
 public:
  Lines(std::string_view text, Workers& workers);

  // Moves to the next line. At the end of the text it stays on the last, and returns false.
  bool next();
  // Likewise, passing over blank lines.
  bool next_filled();

  // The current line, without the spaces around it.
  std::string_view text() const { return line_; }
  std::size_t number() const { return number_; }
  bool has_line_end() const { return has_line_end_; }

  // For a loop within a line, which may be as long as the file.
  void checkpoint() {
    if (++steps_ % kStepsPerCheckpoint == 0) workers_.checkpoint();
  }

  [[noreturn]] void fail(std::string cause) const;

 private:
  static constexpr std::size_t kStepsPerCheckpoint = 1U << 14U;

  std::string_view all_;
  Workers& workers_;
  std::string_view line_;
  std::size_t position_ = 0;
  std::size_t line_feed_;  // The first at or after `position_`, so that it is sought only once.
  std::size_t number_ = 0;
  std::size_t steps_ = 0;
  bool has_line_end_ = true;
};

}  // namespace storedinfo
