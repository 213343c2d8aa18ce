#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include <shoprec/core/error.hpp>
#include <shoprec/core/id_table.hpp>
#include <shoprec/data/kind.hpp>
#include <shoprec/data/sources.hpp>

/// Reads the optional members of the host's own event type.
namespace shoprec::detail {

template <class Time>
std::optional<double> as_time(const Time& time) {
  if constexpr (is_optional<Time>) {
    return time ? as_time(*time) : std::nullopt;
  } else if constexpr (requires { time.time_since_epoch(); }) {
    using Period = typename Time::period;
    return static_cast<double>(time.time_since_epoch().count()) * Period::num / Period::den;
  } else {
    static_assert(std::is_arithmetic_v<Time>, "shoprec: `time` must be a number or a time_point");
    const auto number = static_cast<double>(time);
    require(std::isfinite(number), "an event's time is ", number, ", not a finite number");
    return number;
  }
}

template <class Event>
std::optional<double> time_of(const Event& event) {
  if constexpr (requires { event.time; }) {
    return as_time(event.time);
  } else {
    return std::nullopt;
  }
}

template <class Event>
std::string_view kind_name_of(const Event& event) {
  if constexpr (requires { name_of(event.kind); }) {
    return name_of(event.kind);
  } else if constexpr (requires { event.kind; }) {
    static_assert(Text<decltype(event.kind)>,
                  "shoprec: `kind` must be a string or a shoprec::Kind");
    return event.kind;
  } else {
    return {};
  }
}

/// Calls `take(name, value)` for each piece of an event's feedback.
template <class Event, class Take>
void for_each_feedback(const Event& event, const Take& take) {
  if constexpr (requires { static_cast<double>(event.feedback); }) {
    take("feedback", static_cast<double>(event.feedback));
  } else if constexpr (requires { event.feedback; }) {
    for (const auto& [name, value] : event.feedback) take(name, static_cast<double>(value));
  }
}

/// Numbers ids as an IdTable does, for the ids of a log. A visitor's rows mostly come together,
/// and while each new id is above the last it cannot be an old one, so neither is looked up.
template <IdLike Id>
class RunNumbers {
 public:
  Index operator()(IdView<Id> id) {
    if (last_ != no_index && same_id<IdView<Id>>(list()[last_], id)) return last_;
    if (table_.size() == 0) {
      if (last_ == no_index || is_below(rising_[last_], id)) {
        rising_.push_back(id);
        return last_ = static_cast<Index>(rising_.size() - 1);
      }
      table_ = IdTable<Id>(std::move(rising_));
    }
    return last_ = table_.intern(id);
  }

  /// The id with this number, valid until the next is added.
  [[nodiscard]] IdView<Id> operator[](Index number) const { return list()[number]; }

 private:
  using List = typename IdTable<Id>::List;

  [[nodiscard]] const List& list() const { return table_.size() == 0 ? rising_ : table_.list(); }

  /// Shorter texts come first, as numbers written out do.
  static bool is_below(IdView<Id> a, IdView<Id> b) {
    if constexpr (Text<Id>) {
      if (a.size() != b.size()) return a.size() < b.size();
    }
    return a < b;
  }

  List rising_;
  IdTable<Id> table_;
  Index last_ = no_index;
};

/// Numbers sessions or users, whatever the type of their ids. An empty id is no_index.
class VisitorNumbers {
 public:
  template <class Given>
  Index operator()(const Given& id) {
    if constexpr (is_optional<Given>) {
      return id ? (*this)(*id) : no_index;
    } else if constexpr (Text<Given>) {
      const std::string_view view = id;
      return view.empty() ? no_index : texts_(view);
    } else {
      static_assert(IdLike<Given>, "shoprec: `session` and `user` must be strings or integers");
      return numbers_(static_cast<std::uint64_t>(id));
    }
  }

 private:
  RunNumbers<std::string> texts_;
  RunNumbers<std::uint64_t> numbers_;
};

}  // namespace shoprec::detail
