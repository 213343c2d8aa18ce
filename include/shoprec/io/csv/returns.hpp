#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <shoprec/core/index.hpp>
#include <shoprec/io/csv/columns.hpp>
#include <shoprec/io/csv/event_columns.hpp>
#include <shoprec/io/csv/options.hpp>
#include <shoprec/io/csv/table.hpp>

namespace shoprec::csv::detail {

inline constexpr std::string_view cancelled_reason = "cancelled, refunded or returned";

/// Finds the rows of a log that were taken back. An order's status may stand on one of its rows
/// only, and that row need not come first.
class Returns {
 public:
  Returns() = default;

  Returns(Table& table, const ColumnChooser& chooser, const EventOptions& options,
          const EventColumns& log)
      : zero_is_none_(log.kind == no_column) {
    quantity_ = options.quantity_column.empty()
                    ? chooser.any(Role::quantity)
                    : chooser.named(options.quantity_column, "--quantity-column");
    // "Units" may hold "kg".
    if (options.quantity_column.empty() && !chooser.is_blank(quantity_) &&
        !chooser.mostly(quantity_, is_number))
      quantity_ = no_column;
    table.use("quantity", quantity_);
    if (options.status_column.empty()) {
      statuses_ = chooser.all(Role::status);
      flags_ = chooser.all(Role::undone);
      cancelled_at_ = chooser.any(Role::cancelled_at);
    } else if (const std::size_t column = chooser.named(options.status_column, "--status-column");
               column != no_column) {
      statuses_ = {column};
    }
    for (const Columns& columns : {statuses_, flags_, Columns{cancelled_at_}}) {
      for (const std::size_t column : columns) table.use("status", column);
    }
    marks_credits_ = log.are_orders && table.key(log.session).starts_with("invoice") &&
                     chooser.mostly(log.session, all_digits);
    active_ = quantity_ != no_column || !statuses_.empty() || !flags_.empty() ||
              cancelled_at_ != no_column || marks_credits_;
  }

  [[nodiscard]] bool active() const { return active_; }

  /// What a row says of itself.
  struct Verdict {
    std::string_view reason{};  ///< Why it does not count; empty if it does.
    bool open = false;          ///< It has no status, and shares its order's.
  };

  /// `order` numbers the row's order from 0, or is no_index.
  Verdict read(const Table& table, const Row& row, std::string_view order_id, Index order) {
    const bool cancelled =
        !row.word(cancelled_at_).empty() && !row[cancelled_at_].starts_with("0000");
    bool said = false;
    bool undone = false;
    bool returned = false;  // Single lines are returned, and the rest of their order stands.
    for (const std::size_t column : statuses_) {
      const std::string_view status = row.word(column);
      said = said || !status.empty();
      if (!status.empty() && is_undone(status))
        (has_word(status, "return returned") ? returned : undone) = true;
    }
    const bool by_order = order != no_index && (!statuses_.empty() || cancelled_at_ != no_column);
    if (by_order) {
      states_.resize(std::max<std::size_t>(states_.size(), order + std::size_t{1}));
      const State spoken = undone ? State::undone : State::stands;
      if (said || cancelled)
        states_[order] = std::max(states_[order], cancelled ? State::cancelled : spoken);
      undone = undone || states_[order] == State::cancelled;
    }
    const auto is_set = [&](std::size_t column) { return flag_of(row[column]) == true; };
    const bool is_credit =
        marks_credits_ && order_id.starts_with('C') && all_digits(order_id.substr(1));
    if (cancelled || undone || returned || is_credit || std::ranges::any_of(flags_, is_set))
      return {cancelled_reason};
    const double quantity = quantity_of(table, row);
    if (quantity < 0) return {"a negative quantity, as of a return"};
    if (quantity == 0 && zero_is_none_) return {"a quantity of 0"};
    return {.open = by_order && !said};
  }

  /// Whether the order of an open row stands; nothing until a row has said.
  [[nodiscard]] std::optional<bool> stands(Index order) const {
    if (states_[order] == State::unknown) return std::nullopt;
    return states_[order] == State::stands;
  }

 private:
  /// Where an order's rows differ, the later state here holds.
  enum class State : std::uint8_t { unknown, undone, stands, cancelled };

  /// Only its sign matters, so the decimal mark does not.
  [[nodiscard]] double quantity_of(const Table& table, const Row& row) const {
    const std::string_view cell = row.word(quantity_);
    if (cell.empty()) return 1;
    if (const auto value = number_of(cell, DecimalMark::detect)) return *value;
    table.fail_at(row.line, "the cell in ", table.quoted(quantity_),
                  " is not a number; to read the log without it, give --quantity-column none");
  }

  std::size_t quantity_ = no_column;
  Columns statuses_;
  Columns flags_;
  std::size_t cancelled_at_ = no_column;
  bool zero_is_none_ = false;

  bool marks_credits_ = false;
  bool active_ = false;
  std::vector<State> states_;
};

}  // namespace shoprec::csv::detail
