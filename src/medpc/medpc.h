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

constexpr std::size_t kLetters = 26;

struct Variable {
  char letter;
  std::vector<double> values;
};

struct Session {
  std::array<std::optional<std::string>, kFieldCount> fields;
  std::vector<Variable> variables;  // In alphabetical order.
};

struct MedpcFile {
  std::vector<Session> sessions;
  // The first line of each kind that could be read but may have lost data; 0 for none.
  std::size_t line_without_end = 0;
  std::size_t line_past_seal = 0;
};

// Reads annotated, condensed and stripped layouts. Throws `DamagedLine`.
MedpcFile parse_medpc(std::string_view text, Workers& workers);

}  // namespace storedinfo
