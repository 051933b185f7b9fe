#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace storedinfo {

// Narrows the search for words within one edit of a response. Two such words become equal when at
// most one letter is dropped from each, so the cost of a search does not grow with the vocabulary.
// Text is in UTF-8. The caller must still measure the distance to each word that is found.
class NearWords {
 public:
  // `letters` is about how many the words will have in all.
  explicit NearWords(std::size_t letters) : last_in_bucket_(letters + 1) {}

  void add(std::string_view word, int number) {
    visit_keys(word, [&](std::size_t key) {
      std::size_t& last = last_in_bucket_[key % last_in_bucket_.size()];
      entries_.push_back({key, last, number});
      last = entries_.size() - 1;
    });
  }

  // Calls `visit(number)` for each word that may be near, perhaps more than once.
  template <typename Visit>
  void find(std::string_view response, Visit visit) {
    visit_keys(response, [&](std::size_t key) {
      for (std::size_t at = last_in_bucket_[key % last_in_bucket_.size()]; at > 0;
           at = entries_[at].earlier) {
        if (entries_[at].key == key) visit(entries_[at].number);
      }
    });
  }

 private:
  // The hash of the whole word, and then of the word without each of its letters.
  template <typename Visit>
  void visit_keys(std::string_view word, Visit visit) {
    const std::hash<std::string_view> hash;
    visit(hash(word));
    for (std::size_t start = 0, end = 0; start < word.size(); start = end) {
      ++end;
      while (end < word.size() && continues_letter(word[end])) ++end;
      shortened_.assign(word.substr(0, start)).append(word.substr(end));
      visit(hash(shortened_));
    }
  }

  static bool continues_letter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
  }

  // A flat hash table, which is several times as quick to fill as std::unordered_multimap.
  struct Entry {
    std::size_t key;
    std::size_t earlier;  // In the same bucket. Entry 0 ends every chain.
    int number;
  };
  std::vector<std::size_t> last_in_bucket_;
  std::vector<Entry> entries_ = std::vector<Entry>(1);
  std::string shortened_;
};

}  // namespace storedinfo
