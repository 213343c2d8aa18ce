#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <shoprec/io/csv/event.hpp>
#include <shoprec/io/csv/table.hpp>

namespace shoprec::csv::detail {

/// Whether a file without a header has a basket a line: ids with digits, split by spaces.
inline bool has_basket_lines(const Table& table) {
  bool several = false;
  bool all_ids = !table.has_header();
  for (const Row& row : table.sample()) {
    if (!all_ids || row.size > 1) return false;
    const std::string_view line = trimmed(row.raw(0));
    several = several || line.find(' ') != npos;
    for_each_piece(line, ' ', [&](std::string_view id) {
      all_ids = all_ids && (id.empty() ||
                            (std::ranges::any_of(id, is_digit) && id.find_first_of("@:") == npos));
    });
  }
  return several && all_ids;
}

/// The events of a file that has a basket a line. Spaces split ids where nothing else does.
class BasketLines {
 public:
  explicit BasketLines(Table& table)
      : by_spaces_(
            std::ranges::all_of(table.sample(), [](const Row& row) { return row.size == 1; })) {
    table.report().notes.emplace_back("no header: each line is a basket");
  }

  bool next(Table& table, Event& event) {
    while (next_ == items_.size()) {
      Row row;
      if (!table.next(row)) return false;
      items_.clear();
      next_ = 0;
      session_ = text(row.line);
      const auto add = [&](std::string_view id) {
        if (id.size() > max_id_bytes) table.refuse_id(row.line);
        if (!id.empty()) items_.push_back(id);
      };
      for (std::size_t column = 0; column < row.size; ++column) {
        if (by_spaces_) {
          for_each_piece(row[column], ' ', add);
        } else {
          add(row.word(column));
        }
      }
    }
    event.session = session_;
    event.item = items_[next_++];
    return true;
  }

 private:
  bool by_spaces_;
  std::string session_;
  std::vector<std::string_view> items_;
  std::size_t next_ = 0;
};

}  // namespace shoprec::csv::detail
