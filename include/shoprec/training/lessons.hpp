#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <shoprec/core/dense.hpp>
#include <shoprec/core/random.hpp>
#include <shoprec/core/slot_map.hpp>
#include <shoprec/data/log.hpp>
#include <shoprec/ranking/blend_scorer.hpp>
#include <shoprec/ranking/list_maker.hpp>
#include <shoprec/ranking/visit.hpp>

namespace shoprec::detail {

/// A later visit, cut in two: what was seen, and the offered items that came next.
struct Question {
  std::vector<Scored> seen;
  std::vector<Index> wanted;
};

/// Where a basket is cut.
enum class CutAt : std::uint8_t { first, middle, anywhere };

/// Starts a question with a whole basket seen, shuffled if it has no order. `ratings` is empty or
/// has one for each entry of the log.
inline void see_basket(const Log& log, std::span<const float> ratings, const Model& model,
                       Index basket, Random& random, Question& question) {
  question.seen.clear();
  question.wanted.clear();
  for (Index entry = log.baskets.starts[basket]; entry < log.baskets.starts[basket + 1]; ++entry) {
    question.seen.push_back({log.baskets.values[entry],
                             ratings.empty() ? 1 : relative_weight(model.ratings, ratings[entry])});
  }
  if (!log.ordered) random.shuffle(question.seen);
}

/// Makes the hidden items of a whole basket the wanted ones.
inline void want_hidden(const std::vector<bool>& hidden, Question& question) {
  std::erase_if(question.seen, [&](const Scored& entry) {
    if (hidden[entry.item]) question.wanted.push_back(entry.item);
    return hidden[entry.item];
  });
}

/// Makes the end of a whole basket the wanted items.
inline void want_rest(const Model& model, CutAt where, Random& random, Question& question) {
  std::vector<Scored>& seen = question.seen;
  std::size_t cut = where == CutAt::first    ? 1
                    : where == CutAt::middle ? seen.size() / 2
                                             : 1 + random.below(seen.size() - 1);
  // A cut follows a product: the category pages after it already lead to the next one.
  while (cut < seen.size() && model.catalogue.standing[seen[cut - 1].item] == Standing::category)
    ++cut;
  for (const Scored& next : std::span(seen).subspan(cut)) {
    if (model.offers(next.item)) question.wanted.push_back(next.item);
  }
  seen.resize(cut);
  if (where == CutAt::first) seen = {{seen.back().item, 1}};
}

/// Some items' signals for one question, and which were wanted.
struct Lesson {
  DenseRows inputs;
  std::vector<float> targets;  // A wanted item's share of all that were wanted, else 0.
  std::vector<float> offsets;  // The log of the number of items that a row stands for.
  float weight = 1;
};

/// Makes lessons from questions, for a model that has not seen them.
class LessonMaker {
 public:
  void begin(const Model& model, const Question& question) {
    model_ = &model;
    question_ = &question;
    marks_.reset(question.seen.size() + question.wanted.size(), model.item_count());
    for (const Scored& seen : question.seen) marks_.insert(seen.item);
    for (const Index item : question.wanted) marks_.insert(item);
    scorer_.begin(model, latest_of(question.seen));
  }

  /// The candidates that a real query would score. It is empty if none is wanted.
  Lesson for_known(Random& random) {
    constexpr std::size_t rows = 40;
    propose([&](Index item) { return model_->baskets[item] > 0; });
    return finish(model_->known_blend.signals, rows, {}, random);
  }

  /// Of the hidden items: the wanted ones, those like the items seen, and a sample.
  Lesson for_new(std::span<const Index> hidden, const std::vector<bool>& is_hidden,
                 Random& random) {
    constexpr std::size_t rows = 24;
    constexpr std::size_t drawn = 16;
    const Evidence& evidence = scorer_.reader().evidence();
    const auto is_alike = [&](Index item) { return evidence.tally(item).alike > 0; };
    candidates_ = question_->wanted;
    for (const Index item : evidence.items()) {
      if (is_hidden[item] && is_alike(item) && !marks_.contains(item)) candidates_.push_back(item);
    }
    strangers_.clear();
    for (std::size_t draw = 0; draw < drawn; ++draw) {
      const Index item = hidden[random.below(hidden.size())];
      if (!is_alike(item) && !marks_.contains(item)) strangers_.push_back(item);
    }
    Lesson lesson = finish(model_->new_blend.signals, rows,
                           std::log(static_cast<float>(hidden.size()) / drawn), random);
    // What makes one bestseller sell says little of other products, so it must not outvote them.
    const float usual = static_cast<float>(model_->summary.entries) / 5 /
                        static_cast<float>(model_->bestsellers.size());
    for (std::size_t row = 0; row < lesson.targets.size(); ++row) {
      lesson.targets[row] /= std::sqrt(1 + model_->demand[candidates_[row]][this_season] / usual);
    }
    return lesson;
  }

  /// Adds up, over the candidates that are truly new, the share wanted and the share predicted.
  void tally_new(double& wanted, double& predicted) {
    propose([&](Index item) { return model_->baskets[item] == 0; });
    scores_.clear();
    scorer_.score(candidates_, scores_);
    for (std::size_t at = 0; at < scores_.size(); ++at) {
      predicted += std::exp(std::min(scores_[at].score, 0.0F));
      wanted += is_wanted(scores_[at].item) ? 1 / static_cast<double>(question_->wanted.size()) : 0;
    }
  }

 private:
  [[nodiscard]] bool is_wanted(Index item) const {
    return marks_.contains(item) && marks_.find(item) >= question_->seen.size();
  }

  template <class Keep>
  void propose(const Keep& keep) {
    const auto eligible = [&](Index item) {
      return model_->offers(item) && marks_.find(item) >= question_->seen.size();
    };
    candidates_.clear();
    strangers_.clear();
    scorer_.propose(ItemTest(&eligible), 10, candidates_);
    std::erase_if(candidates_, [&](Index item) { return !keep(item); });
  }

  /// Keeps a sample of the wanted candidates and one of the others, each row standing for those
  /// left out, and then the strangers.
  Lesson finish(std::uint32_t signals, std::size_t rows, float stranger_offset, Random& random) {
    random.shuffle(candidates_);
    const auto others = std::partition(candidates_.begin(), candidates_.end(),
                                       [&](Index item) { return is_wanted(item); });
    const auto all_hits = static_cast<std::size_t>(others - candidates_.begin());
    const std::size_t all_misses = candidates_.size() - all_hits;
    if (all_hits == 0) return {};
    const std::size_t hits = std::min(all_hits, rows / 3);
    const std::size_t misses = std::min(all_misses, rows - hits);
    candidates_.erase(candidates_.begin() + static_cast<std::ptrdiff_t>(hits), others);
    candidates_.resize(hits + misses);
    append<Index>(candidates_, strangers_);

    const auto ratio = [](std::size_t a, std::size_t b) {
      return static_cast<float>(a) / static_cast<float>(std::max<std::size_t>(b, 1));
    };
    const std::size_t wanted = question_->wanted.size();
    Lesson lesson;
    lesson.targets.assign(hits, ratio(all_hits, hits * wanted));
    lesson.targets.resize(candidates_.size(), 0);
    lesson.offsets.assign(hits, std::log(ratio(all_hits, hits)));
    lesson.offsets.resize(hits + misses, std::log(std::max(ratio(all_misses, misses), 1.0F)));
    lesson.offsets.resize(candidates_.size(), stranger_offset);
    // In nDCG@10 a visit that wants many items has more to gain from a likely one.
    lesson.weight = std::pow(static_cast<float>(std::min<std::size_t>(wanted, 10)), 0.35F);
    scorer_.reader().read(signals, candidates_, lesson.inputs);
    return lesson;
  }

  const Model* model_ = nullptr;
  const Question* question_ = nullptr;
  BlendScorer scorer_;
  SlotMap marks_;  // The seen items, then the wanted.
  std::vector<Index> candidates_;
  std::vector<Index> strangers_;
  TopK scores_;
};

}  // namespace shoprec::detail
