#pragma once

#include <cmath>
#include <cstdint>
#include <deque>
#include <limits>
#include <optional>
#include <string>
#include <utility>

#include <shoprec/core/id_table.hpp>
#include <shoprec/data/event_members.hpp>
#include <shoprec/io/csv/event.hpp>
#include <shoprec/io/csv/feedback_columns.hpp>
#include <shoprec/io/csv/times.hpp>

namespace shoprec::csv::detail {

/// What of an event may depend on other rows.
struct Pending {
  Moment moment{};
  Index order = no_index;
  bool open_status = false;
};

/// Events that wait for a later row, first in and first out. A whole log may have to, so each
/// text is held once, and an event takes 48 bytes, and 16 more for each value of feedback.
class WaitingEvents {
 public:
  [[nodiscard]] bool empty() const { return events_.empty(); }

  void push(const Event& event, const Pending& pending, std::uint64_t line) {
    events_.push_back({.day_first = pending.moment.day_first.value_or(none),
                       .month_first = pending.moment.month_first.value_or(none),
                       .line = line,
                       .session = sessions_(event.session),
                       .user = users_(event.user),
                       .item = words_.intern(event.item),
                       .kind = words_.intern(event.kind),
                       .order = pending.order,
                       .feedback = static_cast<std::uint16_t>(event.feedback.size()),
                       .open_status = pending.open_status});
    for (const auto& [name, value] : event.feedback)
      feedback_.emplace_back(words_.intern(name), value);
  }

  /// Of the first event.
  [[nodiscard]] Pending pending() const {
    const auto known = [](double time) {
      return std::isnan(time) ? std::nullopt : std::optional(time);
    };
    const Held& first = events_.front();
    return {{known(first.day_first), known(first.month_first)}, first.order, first.open_status};
  }

  /// Moves the first event, without its time, to `event` and returns its line. It is valid until
  /// the next push() or pop().
  std::uint64_t pop(Event& event) {
    const Held first = events_.front();
    events_.pop_front();
    released_.clear();
    while (released_.size() < first.feedback) {
      released_.emplace_back(words_[feedback_.front().first], feedback_.front().second);
      feedback_.pop_front();
    }
    event = {.session = sessions_[first.session],
             .user = users_[first.user],
             .item = words_[first.item],
             .kind = words_[first.kind],
             .feedback = released_};
    return first.line;
  }

 private:
  static constexpr double none = std::numeric_limits<double>::quiet_NaN();

  struct Held {
    double day_first, month_first;
    std::uint64_t line;
    Index session, user, item, kind, order;
    std::uint16_t feedback;  // How many values; at most one a column.
    bool open_status;
  };

  std::deque<Held> events_;
  std::deque<std::pair<Index, double>> feedback_;
  shoprec::detail::RunNumbers<std::string> sessions_;
  shoprec::detail::RunNumbers<std::string> users_;
  IdTable<std::string> words_;
  Feedback released_;
};

}  // namespace shoprec::csv::detail
