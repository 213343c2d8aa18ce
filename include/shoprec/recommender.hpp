#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <shoprec/core/execution.hpp>
#include <shoprec/core/workers.hpp>
#include <shoprec/data/event_members.hpp>
#include <shoprec/data/item_ids.hpp>
#include <shoprec/data/sources.hpp>
#include <shoprec/ranking/answer.hpp>
#include <shoprec/ranking/list_maker.hpp>
#include <shoprec/ranking/model.hpp>
#include <shoprec/ranking/rules.hpp>
#include <shoprec/ranking/visit.hpp>

namespace shoprec {

/// What a visitor has seen so far, oldest first: ids, or events that have `item` and may have
/// `kind`, `feedback` and `time` as in an EventSource.
template <class V>
concept Visit = std::ranges::input_range<V> && !Text<std::remove_cvref_t<V>> &&
                (IdLike<ElementOf<V>> || HasItem<ElementOf<V>>);

template <IdLike Id>
class Recommender;

namespace detail {

/// Ids and a model that were made where they stay, which spares a host the code to move a Model.
template <class Id>
struct SharedParts {
  std::shared_ptr<const ItemIds<Id>> ids;
  std::shared_ptr<const Model> model;

  Recommender<Id> joined() && { return Recommender<Id>(std::move(*this)); }
};

/// Needs no copy of an id. A generic filter is not tried, since it may compile only for an Id.
template <class Filter, class Id>
concept ViewFilter = requires { &Filter::operator(); } && std::predicate<const Filter&, IdView<Id>>;

/// Stays out of line, since moving an entry of an answer takes much code.
template <class Value>
[[gnu::noinline]] void push_moved(std::vector<Value>& values, Value&& value) {
  values.push_back(std::forward<Value>(value));
}

/// Resizes `values`. What it drops goes to `spare` and comes back, so long ids keep their memory.
template <class Value>
void resize_with(std::vector<Value>& spare, std::vector<Value>& values, std::size_t size) {
  while (values.size() != size) {
    const bool grows = values.size() < size;
    if (grows && spare.empty()) {
      push_moved(values, Value{});
      continue;
    }
    std::vector<Value>& from = grows ? spare : values;
    push_moved(grows ? values : spare, std::move(from.back()));
    from.pop_back();
  }
}

}  // namespace detail

/// Scratch space and an answer. Queries that reuse one stop allocating once it has grown to fit
/// them, unless they ask for reasons. It serves one thread at a time, and any recommender.
template <IdLike Id = std::string>
class Buffer {
  friend class Recommender<Id>;
  Answer<Id> answer_;
  Answer<Id> spare_;
  detail::ListMaker lists_;
  detail::VisitBuilder visit_;
  detail::SlotMap among_;
  std::vector<Index> items_;
  Id id_{};
};

/// A trained model that answers in the host's own ids. It is immutable, cheap to copy, and safe
/// to query from any number of threads. No query throws for an unknown id.
template <IdLike Id = std::string>
class Recommender {
  using Braced = std::initializer_list<IdView<Id>>;  // What a braced list is read as.

 public:
  /// Joins ids and a model that belong together. Hosts get one from fit() or store::load().
  Recommender(ItemIds<Id> ids, Model model)
      : ids_(std::make_shared<const ItemIds<Id>>(std::move(ids))),
        model_(std::make_shared<const Model>(std::move(model))) {
    detail::require(ids_->size() == model_->item_count(), "there are ", ids_->size(), " ids for ",
                    model_->item_count(), " items");
  }

  /// The list for a product's page. For an unknown product it is that of an empty visit.
  template <IdLike Given, ItemFilter<Id> Filter = AnyItem>
  [[nodiscard]] Answer<Id> related(const Given& item, const ListOptions& options = {},
                                   const Filter& filter = {}) const {
    Buffer<Id> buffer;
    related(buffer, item, options, filter);
    return std::move(buffer.answer_);
  }

  /// The same into a buffer; valid until the buffer's next use.
  template <IdLike Given, ItemFilter<Id> Filter = AnyItem>
  const Answer<Id>& related(Buffer<Id>& buffer, const Given& item, const ListOptions& options = {},
                            const Filter& filter = {}) const {
    detail::resize_with(buffer.spare_.unknown, buffer.answer_.unknown, 0);
    const Scored seen{find(item, buffer), 1};
    const bool known = seen.item != no_index;
    return answer(buffer, {.visit = {&seen, known ? 1U : 0U}, .stored = known}, options, filter);
  }

  /// The list for a visit under way, also of a visitor never seen before. An empty visit gets the
  /// bestsellers, or nothing under Method::paper.
  template <Visit Seen = Braced, ItemFilter<Id> Filter = AnyItem>
  [[nodiscard]] Answer<Id> recommend(Seen&& seen, const ListOptions& options = {},
                                     const Filter& filter = {}) const {
    Buffer<Id> buffer;
    recommend(buffer, seen, options, filter);
    return std::move(buffer.answer_);
  }

  /// The same into a buffer; valid until the buffer's next use.
  template <Visit Seen = Braced, ItemFilter<Id> Filter = AnyItem>
  const Answer<Id>& recommend(Buffer<Id>& buffer, Seen&& seen, const ListOptions& options = {},
                              const Filter& filter = {}) const {
    return answer(buffer, {.visit = read_visit(seen, buffer), .include_seen = options.include_seen},
                  options, filter);
  }

  /// A list for each of many visits, on threads. The filter is called from all of them.
  template <std::ranges::random_access_range Visits, ItemFilter<Id> Filter = AnyItem>
    requires Visit<std::ranges::range_reference_t<const Visits>>
  [[nodiscard]] std::vector<Answer<Id>> recommend_each(const Visits& visits,
                                                       const ListOptions& options = {},
                                                       const Filter& filter = {},
                                                       Execution execution = {}) const {
    Workers workers(std::move(execution));
    detail::PerWorker<Buffer<Id>> buffers(workers);
    std::vector<Answer<Id>> answers(std::ranges::size(visits));
    workers.for_each("answering", answers.size(), 64,
                     [&](std::size_t begin, std::size_t end, std::size_t worker) {
                       for (std::size_t at = begin; at < end; ++at) {
                         answers[at] =
                             recommend(buffers[worker],
                                       std::ranges::begin(visits)[static_cast<std::ptrdiff_t>(at)],
                                       options, filter);
                       }
                     });
    return answers;
  }

  /// Orders the host's own list for a visitor, such as a category page or search results. By
  /// default it keeps them all, seen or not, but for those unknown or not eligible.
  template <Visit Seen = Braced, std::ranges::input_range Items = Braced,
            ItemFilter<Id> Filter = AnyItem>
  [[nodiscard]] Answer<Id> rank(Seen&& seen, Items&& items, const RankOptions& options = {},
                                const Filter& filter = {}) const {
    Buffer<Id> buffer;
    const std::span<const Scored> visit = read_visit(seen, buffer);
    for (const auto& id : items) {
      if (const Index item = find(id, buffer); item != no_index) buffer.items_.push_back(item);
    }
    buffer.among_.reset(buffer.items_.size(), ids_->size());
    for (const Index item : buffer.items_) buffer.among_.insert(item);
    answer(buffer,
           {.visit = visit, .include_seen = options.include_seen, .among = buffer.among_.keys()},
           {.count = options.count, .significant = options.significant, .reasons = options.reasons},
           filter);
    return std::move(buffer.answer_);
  }

  /// The same model under these rules, in place of any it had. Making one takes time in
  /// proportion to the rules and, for `only` and `where`, to the catalogue, so keep it for reuse.
  /// Rules are not saved with a model. Throws if they name an attribute that the model lacks.
  [[nodiscard]] Recommender with(Rules<Id> rules) const {
    Recommender ruled = *this;
    ruled.rules_ =
        std::make_shared<const detail::AppliedRules<Id>>(std::move(rules), *ids_, *model_);
    return ruled;
  }

  /// The rules in force, or null.
  [[nodiscard]] const Rules<Id>* rules() const { return rules_ ? &rules_->given : nullptr; }
  /// The ids in the rules that the model does not know, and skipped.
  [[nodiscard]] std::span<const Id> unknown_in_rules() const {
    return rules_ ? std::span(rules_->unknown) : std::span<const Id>{};
  }

  /// Whether the model knows an id, or a variant's.
  template <IdLike Given>
  [[nodiscard]] bool knows(const Given& item) const {
    return ids_->find(item) != no_index;
  }
  /// An item's title, or an empty text. Valid while this recommender or a copy lives.
  template <IdLike Given>
  [[nodiscard]] std::string_view title(const Given& item) const {
    return knows(item) ? model_->catalogue.titles[ids_->find(item)] : std::string_view{};
  }
  /// How it did on held-out visitors, beside bestsellers.
  [[nodiscard]] const HeldOutQuality& quality() const { return model_->quality; }
  /// What it was trained on.
  [[nodiscard]] const LogSummary& summary() const { return model_->summary; }
  /// The ids of its items.
  [[nodiscard]] const ItemIds<Id>& ids() const { return *ids_; }
  /// All that it has learned, on indices.
  [[nodiscard]] const Model& model() const { return *model_; }

 private:
  friend detail::SharedParts<Id>;
  explicit Recommender(detail::SharedParts<Id>&& parts)
      : ids_(std::move(parts.ids)), model_(std::move(parts.model)) {}

  [[gnu::noinline]] static void note_unknown(IdView<Id> id, Buffer<Id>& buffer) {
    std::vector<Id>& unknown = buffer.answer_.unknown;
    detail::resize_with(buffer.spare_.unknown, unknown, unknown.size() + 1);
    unknown.back() = id;
  }

  template <IdLike Given>
  Index find(const Given& id, Buffer<Id>& buffer) const {
    const Index item = ids_->find(id);
    if (item == no_index) note_unknown(static_cast<IdView<Id>>(id), buffer);
    return item;
  }

  template <class Seen>
  std::span<const Scored> read_visit(Seen& seen, Buffer<Id>& buffer) const {
    detail::resize_with(buffer.spare_.unknown, buffer.answer_.unknown, 0);
    detail::VisitBuilder& visit = buffer.visit_;
    visit.begin(*model_);
    for (const auto& event : seen) {
      if constexpr (IdLike<ElementOf<Seen>>) {
        if (const Index item = find(event, buffer); item != no_index)
          visit.add(item, Kind::view, std::nullopt);
      } else {
        const std::string_view name = detail::kind_name_of(event);
        const Kind kind = name.empty() ? Kind::view : kind_of(name);
        const Index item = kind == Kind::none ? no_index : find(event.item, buffer);
        if (item == no_index) continue;
        visit.add(item, kind, detail::time_of(event));
        detail::for_each_feedback(event, [&](std::string_view column, double value) {
          visit.add_feedback(column, value);
        });
      }
    }
    return visit.finish();
  }

  template <class Filter>
  const Answer<Id>& answer(Buffer<Id>& buffer, detail::Request request, const ListOptions& options,
                           const Filter& filter) const {
    const auto passes = [&](Index item) -> bool {
      if constexpr (!detail::ViewFilter<Filter, Id> && std::predicate<const Filter&, const Id&>) {
        buffer.id_ = (*ids_)[item];
        return filter(std::as_const(buffer.id_));
      } else {
        return filter((*ids_)[item]);
      }
    };
    if constexpr (!std::is_same_v<Filter, AnyItem>) request.filter = detail::ItemTest(&passes);
    request.count = options.count;
    request.significant = options.significant;
    request.selection = rules_ ? &rules_->selection : nullptr;
    const std::span<const Listed> list = buffer.lists_.make(*model_, request);
    detail::resize_with(buffer.spare_.entries, buffer.answer_.entries, list.size());
    for (std::size_t at = 0; at < list.size(); ++at) {
      Recommendation<Id>& entry = buffer.answer_.entries[at];
      entry.item = (*ids_)[list[at].item];
      entry.score = list[at].score;
      entry.basis = list[at].basis;
      entry.reason.reset();
      if (options.reasons) entry.reason = reason_for(list[at], request.visit);
    }
    return buffer.answer_;
  }

  [[nodiscard]] Reason<Id> reason_for(const Listed& entry, std::span<const Scored> visit) const {
    if (entry.basis == Basis::popular || entry.basis == Basis::pinned) return {};
    const Index cause = detail::strongest_cause(*model_, detail::latest_of(visit), entry.item);
    if (cause == no_index) return {};
    Reason<Id> reason{.because = Id((*ids_)[cause]),
                      .count = detail::stored_count(*model_, cause, entry.item),
                      .expected = model_->pairs->repeat_buying.expected(cause, entry.item)};
    const Catalogue& catalogue = model_->catalogue;
    detail::for_each_shared(catalogue, cause, entry.item, [&](Index feature) {
      reason.shared.emplace_back(catalogue.attributes[catalogue.attribute_of[feature]],
                                 catalogue.feature_values[feature]);
    });
    return reason;
  }

  std::shared_ptr<const ItemIds<Id>> ids_;
  std::shared_ptr<const Model> model_;
  std::shared_ptr<const detail::AppliedRules<Id>> rules_;
};

}  // namespace shoprec
