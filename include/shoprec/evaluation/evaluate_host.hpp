#pragma once

#include <cmath>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include <shoprec/core/error.hpp>
#include <shoprec/core/execution.hpp>
#include <shoprec/core/workers.hpp>
#include <shoprec/data/item_ids.hpp>
#include <shoprec/data/log.hpp>
#include <shoprec/data/sources.hpp>
#include <shoprec/evaluation/evaluate.hpp>

namespace shoprec {

/// A log in the host's item ids, with one event for each entry, oldest basket first. `session` is
/// the number of the basket, and `user` that of the visitor, as in RankingQuery.
template <IdLike Id>
std::vector<Event<Id>> events_of(const Log& log, const ItemIds<Id>& items) {
  std::vector<Event<Id>> events;
  events.reserve(log.baskets.values.size());
  for (Index basket = 0; basket < log.baskets.size(); ++basket) {
    for (const Index item : log.baskets[basket]) {
      const std::size_t entry = events.size();
      Event<Id> event{.session = detail::text(basket),
                      .item = Id(items[item]),
                      .kind = std::string(name_of(log.kind(entry))),
                      .user = detail::text(log.visitor(basket))};
      if (!log.times.empty()) event.time = log.times[entry];
      for (const auto& [name, values] : log.feedback) {
        if (!std::isnan(values[entry])) event.feedback.emplace_back(name, values[entry]);
      }
      events.push_back(std::move(event));
    }
  }
  return events;
}

/// Makes a Ranker in the host's ids from a log: `train(events)` takes a vector of Event.
template <class T, class Id>
concept RankerTrainer = requires(T& train, const std::vector<Event<Id>>& events) {
  { train(events) } -> Ranker<Id>;
};

/// Measures the host's own method in its own ids. `train` is called once, with the training part
/// alone; the events outlive the ranker that it returns. `items` and the split come from one
/// IndexedShop. The ranker is called from one thread, unless `execution` says otherwise.
template <IdLike Id, RankerTrainer<Id> Train>
Evaluation evaluate_host(const ItemIds<Id>& items, const Split& split, Train train,
                         const EvaluationOptions& options = {},
                         Execution execution = {.threads = 1}) {
  detail::require(items.size() == split.standing.size(), "there are ids for ", items.size(),
                  " items, but the split has ", split.standing.size());
  detail::check(split, options);
  Workers workers(std::move(execution));
  const std::vector<Event<Id>> events = events_of(split.training, items);
  const auto& ranker = train(events);
  const auto make_list = [&](const RankingQuery<>& query, std::vector<Index>& list) {
    std::vector<Id> seen;
    seen.reserve(query.seen.size());
    for (const Index item : query.seen) seen.emplace_back(items[item]);
    const RankingQuery<Id> asked{seen,      query.count,       query.visitor,
                                 query.log, query.first_entry, query.worker};
    for (const auto& entry : ranker(asked)) list.push_back(items.find(detail::listed_id(entry)));
  };
  return detail::evaluate_lists(split, make_list, workers, options);
}

}  // namespace shoprec
