#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <shoprec/core/id_table.hpp>
#include <shoprec/io/csv/columns.hpp>
#include <shoprec/io/csv/event_columns.hpp>
#include <shoprec/io/csv/number_column.hpp>
#include <shoprec/io/csv/options.hpp>
#include <shoprec/io/csv/table.hpp>

namespace shoprec::csv::detail {

using Feedback = std::vector<std::pair<std::string_view, double>>;

/// A log's feedback: a column for each type, or a type in the kind column and its amount beside it.
class FeedbackColumns {
 public:
  FeedbackColumns() = default;

  FeedbackColumns(Table& table, const ColumnChooser& chooser, const EventOptions& options,
                  const EventColumns& log) {
    const std::vector<std::string>& asked = options.feedback_columns;
    if (std::ranges::find(asked, "none") != asked.end()) return;
    const auto add = [&](std::string_view name, std::size_t column) {
      const auto has_column = [&](const auto& old) { return old.second.column() == column; };
      if (column == no_column || std::ranges::any_of(columns_, has_column)) return;
      columns_.emplace_back(
          name, NumberColumn(table, chooser, table.use("feedback", column), options.decimal_mark));
    };
    for (const auto& [role, name] : known) {
      const std::size_t column = chooser.any(role);
      // In orders, a count is of pieces and not of views.
      if (column == no_column || (log.are_orders && table.key(column) == "count")) continue;
      if (chooser.is_blank(column) || chooser.mostly(column, is_number)) add(name, column);
    }
    if (log.kind != no_column) {
      const std::size_t column = chooser.choose(Role::value, "value", options.value_column);
      value_ = NumberColumn(table, chooser, column, options.decimal_mark);
    }
    for (const std::string& name : asked) {
      if (value_.column() != no_column && chooser.find(name) == no_column) {
        asked_kinds_.push_back(name);
      } else {
        add(name, chooser.named(name, "--feedback-column"));
      }
    }
  }

  [[nodiscard]] bool empty() const { return columns_.empty() && value_.column() == no_column; }

  /// The names in `out` live as long as this object.
  void read(Table& table, const Row& row, std::string_view kind, Feedback& out) {
    out.clear();
    for (const auto& [name, column] : columns_) {
      if (const auto value = column.read(table, row)) out.emplace_back(name, *value);
    }
    if (value_.column() == no_column) return;
    const Index index = kinds_.intern(kind);
    if (index == names_.size()) names_.push_back(name_for(kind));
    if (names_[index].empty()) return;
    if (!std::exchange(value_used_, true)) table.use("feedback, by kind", value_.column());
    if (const auto value = value_.read(table, row)) out.emplace_back(names_[index], *value);
  }

 private:
  static constexpr auto known = std::to_array<std::pair<Role, std::string_view>>({
      {Role::views, "views"},
      {Role::mouse, "mouse"},
      {Role::scroll, "scroll"},
      {Role::time_on_page, "time_on_page"},
  });

  /// Empty for a kind whose value is no feedback, such as the sum of an order.
  [[nodiscard]] std::string_view name_for(std::string_view kind) const {
    const std::string key = folded(kind);
    for (const auto& [role, name] : known) {
      if (has_role(key, role)) return name;
    }
    for (const std::string& name : asked_kinds_) {
      if (folded(name) == key) return name;
    }
    return {};
  }

  std::vector<std::pair<std::string, NumberColumn>> columns_;
  NumberColumn value_;
  bool value_used_ = false;
  std::vector<std::string> asked_kinds_;
  IdTable<std::string> kinds_;
  std::vector<std::string_view> names_;
};

}  // namespace shoprec::csv::detail
