#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <shoprec/core/error.hpp>
#include <shoprec/core/id_table.hpp>
#include <shoprec/core/plain_vector.hpp>
#include <shoprec/core/random.hpp>
#include <shoprec/core/sort.hpp>
#include <shoprec/data/kind.hpp>
#include <shoprec/data/log.hpp>
#include <shoprec/data/log_order.hpp>

namespace shoprec {

/// The most kinds of feedback that one log has.
inline constexpr std::size_t max_feedback_kinds = 64;

namespace detail {

/// Collects events on indices, in any order, and arranges them as a Log.
class LogBuilder {
 public:
  /// The basket of an event. Sessions and users are numbered from 0; one of them may be no_index.
  /// Some shops number each user's sessions from 1, so two users never share a session.
  Index basket(Index session, Index user) {
    if (session == no_index) return slot(basket_of_user_, user, user);
    const Index first = slot(basket_of_session_, session, user);
    if (user == no_index) return first;
    if (user_of_[first] == no_index) user_of_[first] = user;
    if (user_of_[first] == user) return first;
    return slot(basket_of_pair_, pairs_.intern((std::uint64_t{session} << 32U) | user), user);
  }

  void add(Index basket, Index item, std::optional<double> time, Kind kind) {
    require(items_.size() < max_entries, "a log is limited to ", max_entries, " events");
    baskets_.push_back(basket);
    items_.push_back(item);
    if (time) set_last(times_, *time, no_time);
    if (kind != Kind::view) set_last(kinds_, kind, Kind::view);
  }

  /// The number that the Log gives a basket's visitor; no_index at first. A caller who sets one
  /// sets them all. Otherwise visitors are numbered by their first baskets.
  Index& visitor_of(Index basket) {
    visitors_.resize(user_of_.size(), no_index);
    return visitors_[basket];
  }

  /// The items of the last events, for a caller who numbers them later.
  std::span<Index> last_items(std::size_t count) { return std::span(items_).last(count); }

  /// Adds feedback to the last event.
  void add_feedback(std::string_view name, double value) {
    require(std::isfinite(static_cast<float>(value)), "the feedback '", name, "' is ", value,
            ", not a finite number");
    const Index column = feedback_names_.intern(name);
    require(column < max_feedback_kinds, "a log is limited to ", max_feedback_kinds,
            " kinds of feedback");
    feedback_.resize(feedback_names_.size());
    set_last(feedback_[column], static_cast<float>(value), no_feedback);
  }

  /// `renumbered` gives each item its final index.
  Log finish(std::span<const Index> renumbered) && {
    for (Index& item : items_) item = renumbered[item];
    if (!times_.empty()) times_.resize(items_.size(), no_time);
    if (!kinds_.empty()) kinds_.resize(items_.size(), Kind::view);
    for (std::vector<float>& column : feedback_) column.resize(items_.size(), no_feedback);

    SparseRows<Index> events = grouped<Index>(user_of_.size(), [&](const auto& emit) {
      for (Index event = 0; event < baskets_.size(); ++event) emit(baskets_[event], event);
    });
    baskets_ = std::vector<Index>();  // Unlike `= {}`, this frees the memory.
    const std::vector<Index> order =
        times_.empty() ? all_indices(events.size()) : sort_by_time(events);

    Log log{.item_count = renumbered.size(),
            .feedback = std::vector<FeedbackColumn>(feedback_.size())};
    log.ordered = times_.empty() ? rows_are_ordered(events, items_, renumbered.size())
                                 : times_are_ordered(events, times_);
    log.baskets.starts.reserve(events.size() + 1);
    log.baskets.values.reserve(items_.size());
    entry_of_item_.assign(log.item_count, no_index);
    for (const Index basket : order) append_basket(events[basket], log);
    events = {};
    gather_columns(log);
    number_visitors(order, log);
    return log;
  }

 private:
  static constexpr double no_time = std::numeric_limits<double>::infinity();
  static constexpr float no_feedback = std::numeric_limits<float>::quiet_NaN();

  Index slot(std::vector<Index>& baskets, Index key, Index user) {
    while (baskets.size() <= key) baskets.push_back(no_index);
    if (baskets[key] == no_index) {
      baskets[key] = static_cast<Index>(user_of_.size());
      user_of_.push_back(user);
    }
    return baskets[key];
  }

  /// A column takes no memory until an event has a value for it.
  template <class Value>
  void set_last(std::vector<Value>& column, Value value, Value none) {
    if (column.size() + 1 != items_.size()) column.resize(items_.size() - 1, none);
    column.push_back(value);
  }

  /// A hash of all that an event holds. `columns` lists the feedback by name.
  [[nodiscard]] std::uint64_t fingerprint(Index event, std::span<const Index> columns) const {
    const auto kind = static_cast<std::uint64_t>(kinds_.empty() ? Kind::view : kinds_[event]);
    std::uint64_t hash = mix((kind << 32U) | items_[event]);
    hash = mix(hash + std::bit_cast<std::uint64_t>(times_[event]));
    for (const Index column : columns) {
      hash = mix(hash + std::bit_cast<std::uint32_t>(feedback_[column][event]));
    }
    return hash;
  }

  /// The baskets by first time, then by what they and their users' other baskets hold, so that the
  /// order of the rows cannot matter. An event without a time gets its basket's first; a basket
  /// without any counts as the oldest.
  std::vector<Index> sort_by_time(const SparseRows<Index>& events) {
    const double oldest = *std::min_element(times_.begin(), times_.end());
    const std::vector<Index> columns = feedback_names_.sorted_order();
    PlainVector<TimedKey> keys(events.size());
    std::vector<std::uint64_t> histories(user_bound());
    for (Index basket = 0; basket < events.size(); ++basket) {
      double first = no_time;
      for (const Index event : events[basket]) first = std::min(first, times_[event]);
      if (first == no_time) first = oldest;
      std::uint64_t content = 0;
      for (const Index event : events[basket]) {
        if (times_[event] == no_time) times_[event] = first;
        content += fingerprint(event, columns);
      }
      keys[basket] = {first, content, std::uint64_t{user_of_[basket]} << 32U | basket};
      if (user_of_[basket] != no_index) histories[user_of_[basket]] += mix(content);
    }
    for (Index basket = 0; basket < events.size(); ++basket) {
      if (user_of_[basket] != no_index) keys[basket].major += histories[user_of_[basket]];
    }
    sort_values(keys);
    std::vector<Index> order(keys.size());
    for (std::size_t at = 0; at < keys.size(); ++at) order[at] = static_cast<Index>(keys[at].minor);
    return order;
  }

  /// One more than the highest number of a user.
  [[nodiscard]] std::size_t user_bound() const {
    Index bound = 0;
    for (const Index user : user_of_) bound = std::max(bound, user + 1);  // no_index gives 0.
    return bound;
  }

  void append_basket(std::span<Index> events, Log& log) {
    if (!times_.empty() || !log.ordered) {
      const std::uint64_t salt = std::uint64_t{log.baskets.size()} << 32U;
      keys_.resize(events.size());
      for (std::size_t at = 0; at < events.size(); ++at) {
        const Index event = events[at];
        keys_[at] = {times_.empty() ? 0 : times_[event], mix(salt | items_[event]) << 32U, event};
      }
      sort_values(keys_);
      for (std::size_t at = 0; at < events.size(); ++at)
        events[at] = static_cast<Index>(keys_[at].minor);
    }
    for (const Index event : events) append_event(event, log);
    log.baskets.end_row();
  }

  void append_event(Index event, Log& log) {
    Index& entry = entry_of_item_[items_[event]];
    if (entry == no_index || entry < log.baskets.starts.back()) {
      entry = static_cast<Index>(log.baskets.values.size());
      log.baskets.values.push_back(items_[event]);
    }
    items_[event] = entry;  // From here on an event's item is not needed, and its entry is.
  }

  /// Merges the events' columns into the entries', one at a time, so that a large log is never
  /// held twice.
  void gather_columns(Log& log) {
    const std::size_t entries = log.baskets.values.size();
    const auto gather = [&]<class Value>(std::vector<Value>& from, std::vector<Value>& to,
                                         Value none, const auto& merge) {
      to.assign(from.empty() ? 0 : entries, none);
      for (std::size_t event = 0; event < from.size(); ++event)
        merge(to[items_[event]], from[event]);
      from = std::vector<Value>();
    };
    gather(times_, log.times, no_time,
           [](double& first, double time) { first = std::min(first, time); });
    gather(kinds_, log.kinds, Kind::none,
           [](Kind& most, Kind kind) { most = std::max(most, kind); });
    FeedbackColumn* next = log.feedback.data();
    for (const Index column : feedback_names_.sorted_order()) {
      next->name = feedback_names_[column];
      gather(feedback_[column], (next++)->values, no_feedback, add_to_total);
    }
  }

  void number_visitors(std::span<const Index> order, Log& log) const {
    if (!visitors_.empty()) {
      for (const Index basket : order) log.visitors.push_back(visitors_[basket]);
      return;
    }
    std::vector<Index> visitor_of_user(user_bound(), no_index);
    Index count = 0;
    log.visitors.reserve(order.size());
    for (const Index basket : order) {
      const Index user = user_of_[basket];
      if (user != no_index && visitor_of_user[user] == no_index) visitor_of_user[user] = count++;
      log.visitors.push_back(user == no_index ? count++ : visitor_of_user[user]);
    }
    if (count == order.size()) log.visitors = std::vector<Index>();
  }

  std::vector<Index> basket_of_session_;
  std::vector<Index> basket_of_user_;
  std::vector<Index> basket_of_pair_;
  IdTable<std::uint64_t> pairs_;
  std::vector<Index> user_of_;
  std::vector<Index> visitors_;

  std::vector<Index> baskets_;
  std::vector<Index> items_;
  std::vector<double> times_;
  std::vector<Kind> kinds_;
  IdTable<std::string> feedback_names_;
  std::vector<std::vector<float>> feedback_;

  std::vector<Index> entry_of_item_;
  PlainVector<TimedKey> keys_;
};

}  // namespace detail
}  // namespace shoprec
