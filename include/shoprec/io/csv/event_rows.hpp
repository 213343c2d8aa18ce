#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <shoprec/io/csv/event.hpp>
#include <shoprec/io/csv/event_columns.hpp>
#include <shoprec/io/csv/feedback_columns.hpp>
#include <shoprec/io/csv/item_columns.hpp>
#include <shoprec/io/csv/returns.hpp>
#include <shoprec/io/csv/time_column.hpp>

namespace shoprec::csv::detail {

/// The events of a table that has one a row, in the file's order. An event waits, with those
/// after it, until a later row has settled the order of day and month, or its order's status.
class EventRows {
 public:
  EventRows(Table& table, const EventOptions& options, Join join) {
    const ColumnChooser chooser(table);
    items_ = ItemColumns(table, chooser, options.item_column, join);
    columns_ = choose_event_columns(table, chooser, options);
    times_ = TimeColumn(table, chooser, options);
    const bool has_kinds = columns_.kind != no_column;
    returns_ = Returns(table, chooser, options, columns_.session, has_kinds);
    feedback_columns_ = FeedbackColumns(table, chooser, options, has_kinds);
    plain_ = !has_kinds && times_.column() == no_column && !returns_.active() &&
             feedback_columns_.empty();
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
  struct Waiting {
    std::string session, user, item, kind;
    Feedback feedback;
    Moment moment;
    Index order = no_index;
    std::uint64_t line = 0;
  };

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
    if (columns_.are_orders && times_.column() != no_column) continue_order(row, event);
    const Returns::Verdict verdict =
        returns_.active() ? returns_.read(table, row, event.session) : Returns::Verdict{};
    if (!is_whole(table, row, event)) return false;
    const Moment moment = times_.read(table, row);
    if (!verdict.reason.empty()) {
      table.skip(verdict.reason, row.line);
      return false;
    }
    if (columns_.kind != no_column) event.kind = table.id(row, columns_.kind);
    feedback_columns_.read(table, row, event.kind, feedback_);
    event.feedback = feedback_;
    event.time = moment.in(times_.order());
    if (waiting_.empty() && is_settled(moment) && returns_.stands(verdict.order) == true)
      return true;
    waiting_.push_back({std::string(event.session), std::string(event.user),
                        std::string(event.item), std::string(event.kind), feedback_, moment,
                        verdict.order, row.line});
    return false;
  }

  /// Some exports leave all of an order's own cells blank after its first row.
  void continue_order(const Row& row, Event& event) {
    if (!event.session.empty() || !event.user.empty() || !row[times_.column()].empty()) {
      if (last_order_ != event.session) last_order_ = event.session;
    } else {
      event.session = last_order_;
    }
  }

  [[nodiscard]] bool is_settled(const Moment& moment) const {
    return !moment.valid() || moment.in(times_.order());
  }

  bool release(Table& table, Event& event) {
    while (!waiting_.empty()) {
      const std::optional<bool> stands = returns_.stands(waiting_.front().order);
      if (!is_settled(waiting_.front().moment) || (!stands && !ended_)) return false;
      released_ = std::move(waiting_.front());
      waiting_.pop_front();
      if (stands.value_or(true)) {
        event = {released_.session, released_.user,
                 released_.item,    released_.moment.in(times_.order()),
                 released_.kind,    released_.feedback};
        return true;
      }
      table.skip(cancelled_reason, released_.line);
    }
    return false;
  }

  void finish(Table& table) {
    ended_ = true;
    times_.finish(table);
    if (items_.by_title() > 0)
      table.report().notes.push_back(
          text(counted(items_.by_title(), "row"), " joined the catalogue by title"));
  }

  ItemColumns items_;
  EventColumns columns_;
  TimeColumn times_;
  Returns returns_;
  FeedbackColumns feedback_columns_;
  bool plain_ = false;  ///< There are only ids to read.
  bool ended_ = false;
  std::string_view fixed_kind_;
  std::string last_order_;
  Feedback feedback_;
  std::deque<Waiting> waiting_;
  Waiting released_;
};

}  // namespace shoprec::csv::detail
