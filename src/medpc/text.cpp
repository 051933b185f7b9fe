#include "medpc/text.h"

#include <algorithm>
#include <utility>

namespace storedinfo {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr char kDosEndOfFile = '\x1A';
constexpr std::size_t kExcerptBytes = 200;

}  // namespace

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  return trim_end(text);
}

std::string_view trim_end(std::string_view text) {
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

bool starts_with(std::string_view text, std::string_view prefix) {
  return text.size() >= prefix.size() &&
         std::equal(prefix.begin(), prefix.end(), text.begin(), [](char lower, char symbol) {
           return symbol == lower ||
                  (symbol >= 'A' && symbol <= 'Z' && symbol - 'A' == lower - 'a');
         });
}

DamagedLine::DamagedLine(std::size_t line_number, std::string_view line, std::string reason)
    : number(line_number), excerpt(line.substr(0, kExcerptBytes)), cause(std::move(reason)) {}

Lines::Lines(std::string_view text, Workers& workers)
    : all_(text), workers_(workers), line_feed_(text.find('\n')) {
  if (!all_.empty() && all_.back() == kDosEndOfFile) all_.remove_suffix(1);
}

bool Lines::next() {
  if (position_ >= all_.size()) return false;
  checkpoint();
  if (line_feed_ < position_) line_feed_ = all_.find('\n', position_);
  std::string_view line = all_.substr(position_, line_feed_ - position_);
  line = line.substr(0, line.find('\r'));
  position_ += line.size();
  has_line_end_ = position_ < all_.size();
  // MED-PC writes some line ends with two carriage returns.
  const std::string_view ending = all_.substr(position_, 3);
  position_ += ending == "\r\r\n" ? 3 : ending.substr(0, 2) == "\r\n" ? 2 : 1;
  // Files that were joined end to end keep a mark each.
  if (starts_with(line, kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  line_ = trim(line);
  ++number_;
  return true;
}

bool Lines::next_filled() {
  while (next()) {
    if (!line_.empty()) return true;
  }
  return false;
}

void Lines::fail(std::string cause) const {
  throw DamagedLine(std::max<std::size_t>(number_, 1), line_, std::move(cause));
}

}  // namespace storedinfo
