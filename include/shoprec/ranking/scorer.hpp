#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <shoprec/core/index.hpp>
#include <shoprec/core/top_k.hpp>
#include <shoprec/ranking/model.hpp>

namespace shoprec::detail {

/// Borrows a predicate on items, without allocating.
class ItemTest {
 public:
  ItemTest() = default;
  template <class Predicate>
  explicit ItemTest(const Predicate* predicate)
      : predicate_(predicate), call_([](const void* held, Index item) -> bool {
          return (*static_cast<const Predicate*>(held))(item);
        }) {}

  /// Without a predicate, every item passes.
  bool operator()(Index item) const { return call_ == nullptr || call_(predicate_, item); }

 private:
  const void* predicate_ = nullptr;
  bool (*call_)(const void*, Index) = nullptr;
};

/// One method's scores for one visit at a time. A score depends on the visit and the item alone,
/// never on a filter or on the length of the list.
class Scorer {
 public:
  virtual ~Scorer() = default;

  /// `visit` is not empty, oldest first, with each item's weight.
  virtual void begin(const Model& model, std::span<const Scored> visit) = 0;
  /// Appends the eligible items that are worth scoring for a list of this length, each once.
  virtual void propose(ItemTest eligible, std::size_t count, std::vector<Index>& candidates) = 0;
  /// Offers each item to `best` with its score.
  virtual void score(std::span<const Index> items, TopK& best) = 0;
  /// Whether an item's score owes anything to the visit.
  [[nodiscard]] virtual bool is_similar(Index item) const = 0;
};

/// An item's share of the log, which scores it where there is nothing else to go by.
inline float popular_share(const Model& model, Index item) {
  return static_cast<float>(model.baskets[item]) / static_cast<float>(model.summary.entries + 1);
}

/// Appends the first `count` bestsellers that pass the test. Returns whether there were fewer.
template <class Test>
bool append_bestsellers(const Model& model, const Test& test, std::size_t count,
                        std::vector<Index>& candidates) {
  for (auto next = model.bestsellers.begin(); count > 0 && next != model.bestsellers.end();
       ++next) {
    if (!test(*next)) continue;
    candidates.push_back(*next);
    --count;
  }
  return count > 0;
}

/// For a visitor of whom nothing is known.
class PopularScorer final : public Scorer {
 public:
  void begin(const Model& model, std::span<const Scored> /*visit*/) override { model_ = &model; }
  void propose(ItemTest eligible, std::size_t count, std::vector<Index>& candidates) override {
    append_bestsellers(*model_, eligible, count, candidates);
  }
  void score(std::span<const Index> items, TopK& best) override {
    for (const Index item : items) best.offer(item, popular_share(*model_, item));
  }
  [[nodiscard]] bool is_similar(Index /*item*/) const override { return false; }

 private:
  const Model* model_ = nullptr;
};

}  // namespace shoprec::detail
