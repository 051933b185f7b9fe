#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "medpc/text.h"
#include "support/workers.h"

namespace storedinfo {

enum Field : std::size_t {
  kSubject,
  kExperiment,
  kGroup,
  kBox,
  kProgram,
  kStartDate,
  kStartTime,
  kEndDate,
  kEndTime,
  kComment,
  kFieldCount
};

constexpr std::array<const char*, kFieldCount> kFieldNames = {
    "subject",    "experiment", "group",    "box",      "program",
    "start_date", "start_time", "end_date", "end_time", "comment"};

constexpr std::size_t kLetters = 26;

struct Variable {
  char letter;
  std::vector<double> values;
};

struct Session {
  std::array<std::optional<std::string>, kFieldCount> fields;
  std::vector<Variable> variables;  // In alphabetical order.
};

// A value of an array that was printed with an exponent and few digits, such as 3.1E2.
struct RoundedValue {
  std::size_t line;
  char letter;
  std::size_t digits;
};

struct MedpcFile {
  std::vector<Session> sessions;
  // The first line of each kind that could be read but may have lost data.
  std::optional<std::size_t> line_without_end;
  std::optional<std::size_t> line_past_seal;
  std::optional<RoundedValue> rounded;
};

// Reads annotated, condensed and stripped layouts. Throws `DamagedLine`.
MedpcFile parse_medpc(std::string_view text, Workers& workers);

}  // namespace storedinfo
