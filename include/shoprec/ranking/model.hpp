#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <shoprec/core/index.hpp>
#include <shoprec/core/sparse_rows.hpp>
#include <shoprec/data/catalogue.hpp>
#include <shoprec/data/log.hpp>
#include <shoprec/data/rating_scale.hpp>
#include <shoprec/factorization/factors.hpp>
#include <shoprec/ranking/basis.hpp>
#include <shoprec/ranking/blend.hpp>
#include <shoprec/ranking/likeness.hpp>
#include <shoprec/ranking/links.hpp>
#include <shoprec/repeat_buying/repeat_buying_model.hpp>

namespace shoprec {

/// An entry of a list, on indices.
struct Listed {
  Index item = 0;                ///< Which item.
  float score = 0;               ///< Higher is better.
  std::uint32_t count = 0;       ///< In a stored list of counts, the baskets that hold both.
  Basis basis = Basis::popular;  ///< Why it is there.
};

/// How an item has fared in the log: see PopularitySignal.
using Demand = std::array<float, 8>;

/// How much one signal adds to the blend.
struct SignalShare {
  std::string name{};  ///< The signal.
  float share = 0;     ///< Its part in the differences between scores; the shares add up to 1.
};

/// How the blend did on the newest visitors, before it had learned from them.
struct HeldOutQuality {
  /// Whether the blend's weights were learned. If not, the log had too little to validate on,
  /// and they are fixed.
  bool learned = false;
  std::uint64_t visits = 0;    ///< The visits that were asked about; with 0 there are no figures.
  double ndcg = 0;             ///< nDCG@10 of a visit's second half, given its first.
  double bestseller_ndcg = 0;  ///< The same for a list of bestsellers.
  double hit_rate = 0;         ///< The share of visits with a wanted item among the ten.
  double bestseller_hit_rate = 0;      ///< The same for a list of bestsellers.
  std::vector<SignalShare> signals{};  ///< What each signal contributes.

  /// With fewer visits the figures are mostly chance, and the tool does not show them.
  static constexpr std::uint64_t least_visits = 30;
};

/// The large tables of pairs. Products that join later leave them as they are, so models share
/// them, and an item may lie past their last row.
struct PairTables {
  RepeatBuyingModel repeat_buying{};  ///< Paper 1's model, under every method.
  SparseRows<Link> links{};           ///< Under Method::automatic, each item's best partners.
};

/// All that training learns, as plain data on indices. It holds no visitor and no basket. What a
/// method does not use is empty; otherwise "for each item" means every item.
struct Model {
  Method method = Method::automatic;  ///< How it ranks.
  bool ordered = false;               ///< Whether the later items of a visit count for more.
  Catalogue catalogue{};              ///< Standing, titles and attributes.
  LogSummary summary{};               ///< What it was trained on.
  RatingScale ratings{};              ///< What kinds and feedback are worth.

  std::vector<std::uint32_t> baskets{};  ///< For each item, the baskets that hold it.
  std::vector<Index> bestsellers{};      ///< Every offered item, by those counts.
  std::shared_ptr<const PairTables> pairs = std::make_shared<PairTables>();  ///< Never null.
  Likeness likeness{};  ///< Under Method::automatic and Method::counts.
  Factors factors{};    ///< Under Method::automatic and Method::factors.
  /// For each item, the start of its list, best first. Under Method::counts that is its partners,
  /// and under Method::paper all its outliers. Method::factors stores none.
  SparseRows<Listed> related{};

  // The rest is for Method::automatic.
  std::vector<Demand> demand{};   ///< For each item.
  std::vector<Index> trending{};  ///< The offered items most seen of late, best first.
  /// For each feature, over the items that have it and are in the log: their number, and the sums
  /// of their demand, overall and of late, where that of an average item is 1.
  std::vector<std::array<float, 3>> feature_demand{};
  /// How many of an item's pairs say as much as popularity does: few where tastes differ much.
  float prior_pairs = 10;
  Blend known_blend{};       ///< For items that are in the log.
  Blend new_blend{};         ///< For items that have only attributes.
  HeldOutQuality quality{};  ///< How good it was found to be.

  /// The number of items.
  [[nodiscard]] std::size_t item_count() const { return catalogue.standing.size(); }
  /// Whether an item may be recommended.
  [[nodiscard]] bool offers(Index item) const {
    return catalogue.standing[item] == Standing::offered;
  }
};

}  // namespace shoprec
