#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <shoprec/core/workers.hpp>
#include <shoprec/ranking/list_maker.hpp>
#include <shoprec/repeat_buying/fit_repeat_buying.hpp>
#include <shoprec/training/fit_options.hpp>
#include <shoprec/training/learn_blend.hpp>
#include <shoprec/training/learn_demand.hpp>
#include <shoprec/training/learn_factors.hpp>
#include <shoprec/training/learn_likeness.hpp>
#include <shoprec/training/learn_links.hpp>
#include <shoprec/training/learn_prior.hpp>
#include <shoprec/training/validation.hpp>

namespace shoprec::detail {

inline std::uint32_t signals_except(const std::vector<std::string>& names) {
  std::uint32_t set = every_signal;
  for (const std::string& name : names) {
    std::string known;
    std::uint32_t named = 0;
    for (const SignalFacts& signal : signal_facts) {
      known += text(known.empty() ? "" : ", ", signal.info.name);
      if (signal.info.name == name) named = 1U << signal.info.id;
    }
    require(named != 0, "there is no signal '", name, "'; there are ", known);
    set &= ~named;
  }
  return set;
}

/// Method::automatic. Everything is learned from the older part of the log and tried on what came
/// next, which shows how far to trust each signal. Then it is learned again from all of the log;
/// the factors go on from where they were.
class BlendTraining {
 public:
  BlendTraining(const Log& log, std::span<const float> ratings, const FitOptions& options,
                Workers& workers, Model& model)
      : log_(log),
        ratings_(ratings),
        options_(options),
        workers_(workers),
        model_(model),
        signals_(signals_except(options.without_signals)),
        factor_options_(factor_options_for(log, options)),
        sgd_(make_sgd(model.catalogue, factor_options_, options.loss)) {}

  void run() {
    model_.likeness = learn_likeness(model_.catalogue, log_.baskets, workers_);
    Validation validation(log_, ratings_, options_.seed);
    for (const Fold& fold : validation.folds()) {
      learn_signals(subset(log_, [&](Index basket, Index) { return basket < fold.first; }));
      validation.collect(fold, model_, workers_);
    }
    if (!validation.folds().empty()) validation.conclude(model_, workers_);
    learn_signals(log_);
    PerWorker<ListMaker> lists(workers_);
    model_.related =
        make_rows<Listed>(workers_, "making lists", model_.item_count(),
                          [&](Index item, std::vector<Listed>& row, std::size_t worker) {
                            lists[worker].append_related(model_, item, row);
                          });
  }

 private:
  /// `part` is the log or its start.
  void learn_signals(const Log& part) {
    const std::size_t whole = log_.baskets.size();
    const std::span<const float> ratings =
        ratings_.first(std::min(ratings_.size(), part.baskets.values.size()));
    model_.pairs = std::make_shared<PairTables>();  // Frees the last fold's.
    const PairRows rows(part, workers_);
    model_.baskets = rows.baskets();
    model_.summary.entries = part.baskets.values.size();
    list_bestsellers(model_);
    learn_demand(part, ratings, whole, model_);

    std::vector<float> q(part.item_count);
    const auto note_q = [&](const CountedRow& row, std::size_t) {
      q[row.item] = static_cast<float>(row.q.value_or(0));
    };
    RepeatBuyingOptions repeat_buying = options_.repeat_buying;
    if (&part != &log_) repeat_buying.popularity_test = false;  // It only names the bases.
    PairTables pairs{
        fit_repeat_buying(rows, repeat_buying, workers_, note_q, options_.outlier_rule)};
    model_.prior_pairs = measure_prior_pairs(part, pairs.repeat_buying);
    pairs.links = learn_links(part, rows, q, whole, workers_);
    model_.pairs = std::make_shared<PairTables>(std::move(pairs));

    const bool first = model_.factors.items.width == 0;
    // In a large log it is enough to go on with the newest part.
    const std::size_t newest = std::max<std::size_t>(part.baskets.values.size() / 5, 2'000'000);
    const Index first_row = first ? 0 : part.first_of_newest(newest);
    sgd_.run({&part.baskets, ratings, part.ordered, first_row},
             first ? factor_options_.passes : (factor_options_.passes + 2) / 3, workers_);
    model_.factors = sgd_.factors();
    if (!first) return;
    model_.known_blend = fixed_blend(model_, false, signals_);
    model_.new_blend = fixed_blend(model_, true, signals_);
  }

  const Log& log_;
  std::span<const float> ratings_;
  const FitOptions& options_;
  Workers& workers_;
  Model& model_;
  std::uint32_t signals_;
  FactorOptions factor_options_;
  Sgd sgd_;
};

}  // namespace shoprec::detail
