#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <shoprec/data/event_members.hpp>
#include <shoprec/io/csv/event.hpp>
#include <shoprec/io/csv/event_columns.hpp>
#include <shoprec/io/csv/feedback_columns.hpp>
#include <shoprec/io/csv/item_columns.hpp>
#include <shoprec/io/csv/returns.hpp>
#include <shoprec/io/csv/time_column.hpp>
#include <shoprec/io/csv/waiting_events.hpp>

namespace shoprec::csv::detail {

/// The events of a table that has one a row, in the file's order. An event waits, with those
/// after it, until a later row has settled the order of day and month, or given its order's status
/// or time.
class EventRows {
 public:
  EventRows(Table& table, const EventOptions& options, Join join) {
    const ColumnChooser chooser(table);
    items_ = ItemColumns(table, chooser, options.item_column, join);
    columns_ = choose_event_columns(table, chooser, options);
    times_ = TimeColumn(table, chooser, options);
    const bool has_kinds = columns_.kind != no_column;
    returns_ = Returns(table, chooser, options, columns_);
    feedback_columns_ = FeedbackColumns(table, chooser, options, columns_);
    plain_ = !has_kinds && times_.column() == no_column && !returns_.active() &&
             feedback_columns_.empty();
    orders_have_times_ = columns_.are_orders && !chooser.is_blank(times_.column());
    if (columns_.are_orders && !has_kinds) fixed_kind_ = name_of(Kind::purchase);
  }

  bool next(Table& table, Event& event) {
    Row row;
    while (true) {
      if (!waiting_.empty() && release(table, event)) return true;
      if (ended_) return false;
      if (table.next(row)) {
        read_ids(table, row, event);
        if (plain_ ? is_whole(table, row, event) : read_rest(table, row, event)) return true;
      } else {
        finish(table);
      }
    }
  }

 private:
  void read_ids(const Table& table, const Row& row, Event& event) {
    event.session = table.id(row, columns_.session);
    event.item = items_.read(table, row);
    event.kind = fixed_kind_;
    if (columns_.user != no_column) {
      event.user = table.id(row, columns_.user);
      if (!event.session.empty() && is_guest(event.user)) event.user = {};
    }
  }

  static bool is_whole(Table& table, const Row& row, const Event& event) {
    const bool has_visitor = !event.session.empty() || !event.user.empty();
    if (has_visitor && !event.item.empty()) return true;
    table.skip(event.item.empty() ? "no item" : "neither a session nor a user", row.line);
    return false;
  }

  /// False if the row is skipped or must wait.
  bool read_rest(Table& table, const Row& row, Event& event) {
    // A row of totals may hold anything. A row with an order but no item may hold its status.
    if (event.item.empty() && event.session.empty()) return is_whole(table, row, event);
    if (orders_have_times_) continue_order(row, event);
    Pending pending{.moment = times_.read(table, row)};
    if (columns_.are_orders && !event.session.empty()) {
      pending.order = orders_(event.session);
      if (pending.order == order_times_.size()) order_times_.emplace_back();
      if (pending.moment.valid()) order_times_[pending.order] = pending.moment;
    }
    Returns::Verdict verdict;
    if (returns_.active()) verdict = returns_.read(table, row, event.session, pending.order);
    pending.open_status = verdict.open;
    if (!is_whole(table, row, event)) return false;
    if (!verdict.reason.empty()) {
      table.skip(verdict.reason, row.line);
      return false;
    }
    if (columns_.kind != no_column) read_kind(table, row, event);
    feedback_columns_.read(table, row, event.kind, feedback_);
    event.feedback = feedback_;
    if (waiting_.empty() && settle(pending)) return admit(table, pending, row.line, event);
    waiting_.push(event, pending, row.line);
    return false;
  }

  void read_kind(const Table& table, const Row& row, Event& event) {
    event.kind = table.id(row, columns_.kind);
    if (event.kind.empty()) return;
    const Index kind = kinds_(event.kind);
    if (kind == is_known_kind_.size()) is_known_kind_.push_back(is_event(event.kind));
    unknown_kinds_ += is_known_kind_[kind] ? 0 : 1;
  }

  /// Some exports leave all of an order's own cells blank after its first row.
  void continue_order(const Row& row, Event& event) {
    if (!event.session.empty() || !event.user.empty() || !row[times_.column()].empty()) {
      if (last_order_ != event.session) last_order_ = event.session;
    } else {
      event.session = last_order_;
    }
  }

  /// Whether nothing is left to wait for. A row without a time takes its order's.
  bool settle(Pending& pending) const {
    if (!pending.moment.valid() && orders_have_times_ && pending.order != no_index) {
      pending.moment = order_times_[pending.order];
      if (!pending.moment.valid() && !ended_) return false;
    }
    if (pending.moment.valid() && !pending.moment.in(times_.order())) return false;
    return ended_ || !pending.open_status || returns_.stands(pending.order).has_value();
  }

  bool admit(Table& table, const Pending& pending, std::uint64_t line, Event& event) const {
    event.time = pending.moment.in(times_.order());
    if (!pending.open_status || returns_.stands(pending.order) != false) return true;
    table.skip(cancelled_reason, line);
    return false;
  }

  bool release(Table& table, Event& event) {
    while (!waiting_.empty()) {
      Pending pending = waiting_.pending();
      if (!settle(pending)) break;
      const std::uint64_t line = waiting_.pop(event);
      if (admit(table, pending, line, event)) return true;
    }
    return false;
  }

  void finish(Table& table) {
    ended_ = true;
    times_.finish(table);
    const auto note = [&](std::uint64_t rows, std::string_view what) {
      if (rows > 0) table.report().notes.push_back(text(what, ": ", counted(rows, "row")));
    };
    note(items_.by_title(), "joined to the catalogue by title");
    note(unknown_kinds_, "taken for views, as their kind is not known");
  }

  ItemColumns items_;
  EventColumns columns_;
  TimeColumn times_;
  Returns returns_;
  FeedbackColumns feedback_columns_;
  bool plain_ = false;  ///< There are only ids to read.
  bool orders_have_times_ = false;
  bool ended_ = false;
  std::string_view fixed_kind_;
  shoprec::detail::VisitorNumbers kinds_;
  std::vector<bool> is_known_kind_;
  std::uint64_t unknown_kinds_ = 0;
  shoprec::detail::VisitorNumbers orders_;
  std::vector<Moment> order_times_;
  std::string last_order_;
  Feedback feedback_;
  WaitingEvents waiting_;
};

}  // namespace shoprec::csv::detail
