#pragma once

#include <cstddef>
#include <vector>

namespace storedinfo {

// Items that belong to lists, sorted by list. Lists and items are both numbered from 1.
struct ListedItems {
  const int* list;
  const int* item;
  std::size_t size;
};

// For each sought item, the first row of `lists` with the same list and item, counted from 1, or 0.
// Only the items up to `distinct` occur in `lists`. It needs no hashing, so it is several times as
// quick as a general match on both columns.
inline std::vector<int> match_in_lists(const ListedItems& sought, const ListedItems& lists,
                                       std::size_t distinct) {
  std::vector<int> rows(sought.size);
  std::vector<int> row_of_item(distinct + 1);
  const auto in_list = [&](int row, int list) { return row > 0 && lists.list[row - 1] == list; };
  std::size_t read = 0;
  for (std::size_t index = 0; index < sought.size; ++index) {
    const int list = sought.list[index];
    for (; read < lists.size && lists.list[read] <= list; ++read) {
      int& row = row_of_item[static_cast<std::size_t>(lists.item[read])];
      if (!in_list(row, lists.list[read])) row = static_cast<int>(read + 1);
    }
    const auto item = static_cast<std::size_t>(sought.item[index]);
    if (item <= distinct && in_list(row_of_item[item], list)) rows[index] = row_of_item[item];
  }
  return rows;
}

}  // namespace storedinfo
