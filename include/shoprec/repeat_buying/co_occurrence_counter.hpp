#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <shoprec/core/error.hpp>
#include <shoprec/core/execution.hpp>
#include <shoprec/core/id_table.hpp>
#include <shoprec/core/index.hpp>
#include <shoprec/data/event_members.hpp>
#include <shoprec/data/index_shop.hpp>
#include <shoprec/data/item_ids.hpp>
#include <shoprec/data/shop.hpp>
#include <shoprec/data/sources.hpp>
#include <shoprec/repeat_buying/co_occurrences.hpp>

namespace shoprec {

namespace detail {

/// The ids of sessions or users, kept as text so that batches with different types of id agree.
class VisitorIds {
 public:
  /// An empty id is no_index.
  template <IdLike Given>
  Index operator()(const Given& id) {
    key_.clear();
    append_text(key_, id);
    return key_.empty() ? no_index : ids_.intern(key_);
  }
  template <class Given>
  Index operator()(const std::optional<Given>& id) {
    return id ? (*this)(*id) : no_index;
  }

  [[nodiscard]] std::size_t size() const { return ids_.size(); }

  /// Adds another's ids, and returns their numbers here.
  std::vector<Index> adopt(const VisitorIds& other) {
    std::vector<Index> here(other.size());
    for (Index id = 0; id < here.size(); ++id) here[id] = ids_.intern(other.ids_[id]);
    return here;
  }

 private:
  IdTable<std::string> ids_;
  std::string key_;
};

}  // namespace detail

/// Collects baskets in batches, for step 1 of Geyer-Schulz et al. 2001. It keeps the baskets, not
/// a map of pairs. However a log is split among batches and counters, the counts are those of the
/// whole log: items, sessions and users are all matched by id.
template <IdLike Id = std::string>
class CoOccurrenceCounter {
 public:
  CoOccurrenceCounter() = default;

  /// Starts with one batch.
  template <LogSource Source>
  explicit CoOccurrenceCounter(Source&& source, const LogOptions& options = {}) {
    read(source, options);
  }

  /// Adds baskets or events. An event may continue a session of an earlier batch; each basket of a
  /// SessionSource is new. A batch with bad input throws, and adds nothing.
  template <LogSource Source>
  void add(Source&& source, const LogOptions& options = {}) {
    merge(CoOccurrenceCounter(std::forward<Source>(source), options));
  }

  /// Adds all that another counter was given.
  void merge(const CoOccurrenceCounter& other) {
    detail::require(size() + other.size() <= max_entries, "a log is limited to ", max_entries,
                    " events");
    std::vector<Index> item_of(other.items_.size());
    for (Index item = 0; item < item_of.size(); ++item) {
      item_of[item] = items_.intern(other.items_[item]);
    }
    const std::vector<Index> session_of = sessions_.adopt(other.sessions_);
    const std::vector<Index> user_of = users_.adopt(other.users_);
    // By position and to a fixed end, since `other` may be this counter.
    for (std::size_t at = 0, end = other.events_.size(); at < end; ++at) {
      const auto [session, user, item] = other.events_[at];
      events_.push_back({session == no_index ? no_index : session_of[session],
                         user == no_index ? no_index : user_of[user], item_of[item]});
    }
    for (std::size_t basket = 0, end = other.unnamed_.size(); basket < end; ++basket) {
      for (Index at = other.unnamed_.starts[basket]; at < other.unnamed_.starts[basket + 1]; ++at) {
        unnamed_.values.push_back(item_of[other.unnamed_.values[at]]);
      }
      unnamed_.end_row();
    }
  }

  /// The number of events kept so far.
  [[nodiscard]] std::size_t size() const { return events_.size() + unnamed_.values.size(); }

  /// The counts so far, which later batches do not change. Repeats in a basket count once, and
  /// crawlers' baskets are set aside. Throws if there is no event.
  [[nodiscard]] CoOccurrences<Id> count(const Execution& execution = {}) const {
    detail::ShopBuilder builder({});
    detail::LogBuilder& log = builder.log();
    const auto add = [&](Index session, Index user, Index item) {
      log.add(log.basket(session, user), item, std::nullopt, builder.admit({}, std::nullopt));
    };
    for (const auto& [session, user, item] : events_) add(session, user, item);
    for (std::size_t basket = 0; basket < unnamed_.size(); ++basket) {
      const auto session = static_cast<Index>(sessions_.size() + basket);
      for (const Index item : unnamed_[basket]) add(session, no_index, item);
    }
    ItemIds<Id> items = items_;
    Shop shop = std::move(builder).finish(items.sort());
    return {std::move(items), std::move(shop.log), shop.summary, execution};
  }

 private:
  struct Entry {
    Index session = no_index;
    Index user = no_index;
    Index item = no_index;
  };

  template <EventSource Events>
  void read(Events& events, const LogOptions& options) {
    detail::ShopBuilder filter(options);
    for (const auto& event : events) {
      if (filter.admit(detail::kind_name_of(event), detail::time_of(event)) == Kind::none) continue;
      Entry entry{.item = items_.intern(event.item)};
      if constexpr (requires { event.session; }) entry.session = sessions_(event.session);
      if constexpr (requires { event.user; }) entry.user = users_(event.user);
      detail::require(entry.session != no_index || entry.user != no_index,
                      "an event has neither a session nor a user");
      events_.push_back(entry);
    }
  }

  template <SessionSource Baskets>
    requires(!EventSource<Baskets>)
  void read(Baskets& baskets, const LogOptions& options) {
    detail::require(options.kinds.empty() && !options.since,
                    "plain baskets have no kinds or times to choose by");
    for (auto&& basket : baskets) {
      for (const auto& item : basket) unnamed_.values.push_back(items_.intern(item));
      if (unnamed_.values.size() > unnamed_.starts.back()) unnamed_.end_row();
    }
  }

  ItemIds<Id> items_;
  detail::VisitorIds sessions_;
  detail::VisitorIds users_;
  std::vector<Entry> events_;
  SparseRows<Index> unnamed_;
};

/// A counter takes the id type of its first batch.
template <LogSource Source>
explicit CoOccurrenceCounter(Source&&, LogOptions = {}) -> CoOccurrenceCounter<ItemId<Source>>;

}  // namespace shoprec
