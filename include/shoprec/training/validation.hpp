#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <shoprec/core/random.hpp>
#include <shoprec/core/workers.hpp>
#include <shoprec/evaluation/metrics.hpp>
#include <shoprec/ranking/list_maker.hpp>
#include <shoprec/training/learn_blend.hpp>
#include <shoprec/training/lessons.hpp>

namespace shoprec::detail {

/// A model is trained on the baskets before `first`, and asked about some of those that follow.
struct Fold {
  std::size_t first;
  std::vector<Index> baskets;  // Of two items or more, in a random order.
};

/// Learns the blends from the newest visitors, and measures the result on others of them.
class Validation {
 public:
  /// With fewer lessons than this, the weights stay fixed.
  static constexpr std::size_t least_lessons = 200;

  Validation(const Log& log, std::span<const float> ratings, std::uint64_t seed)
      : log_(&log), ratings_(ratings), seed_(seed) {
    constexpr std::size_t enough_baskets = 4000;
    constexpr std::size_t small_log = 200'000;
    const std::size_t size = log.baskets.size();
    const std::size_t stretch = size * 15 / 100;
    // A small log has few newest visitors and is quick to train on, so earlier stretches serve too.
    while (stretch > 0 && folds_.size() < (log.baskets.values.size() < small_log ? 4 : 1) &&
           baskets_ < enough_baskets) {
      Fold fold{size - (folds_.size() + 1) * stretch, {}};
      for (std::size_t basket = fold.first; basket < fold.first + stretch; ++basket) {
        if (log.baskets[basket].size() > 1) fold.baskets.push_back(static_cast<Index>(basket));
      }
      Random(seed, fold.first).shuffle(fold.baskets);
      if (folds_.empty()) {
        const std::size_t kept =
            fold.baskets.size() - std::min<std::size_t>(fold.baskets.size() / 4, 1000);
        held_out_.assign(fold.baskets.begin() + static_cast<std::ptrdiff_t>(kept),
                         fold.baskets.end());
        fold.baskets.resize(kept);
      }
      baskets_ += fold.baskets.size();
      folds_.insert(folds_.begin(), std::move(fold));
    }
    if (baskets_ < least_lessons / 2) folds_.clear();
  }

  /// Oldest first; none if the log is too small.
  [[nodiscard]] const std::vector<Fold>& folds() const { return folds_; }

  /// Asks the model, trained up to the fold, the fold's share of the questions.
  void collect(const Fold& fold, const Model& model, Workers& workers) {
    constexpr std::size_t most_questions = 12'000;
    const std::size_t count =
        std::min(4 * fold.baskets.size(), most_questions * fold.baskets.size() / baskets_);
    const bool with_new = !model.likeness.weights.empty();
    std::vector<Lesson> known(count);
    std::vector<Lesson> hidden(count);
    ask_each(count, fold.first, workers, [&](std::size_t at, Scratch& scratch, Random& random) {
      const std::size_t round = at / fold.baskets.size();
      const CutAt where = round >= 2                                    ? CutAt::anywhere
                          : (at % fold.baskets.size() + round) % 2 == 0 ? CutAt::middle
                                                                        : CutAt::first;
      if (!begin(fold.baskets[at % fold.baskets.size()], where, model, random, scratch)) return;
      known[at] = scratch.lessons.for_known(random);
      if (with_new && at % 3 == 0) hidden[at] = scratch.lessons.for_new(random);
    });
    for (std::size_t at = 0; at < count; ++at) {
      if (!known[at].targets.empty()) known_.push_back(std::move(known[at]));
      if (!hidden[at].targets.empty()) hidden_.push_back(std::move(hidden[at]));
    }
  }

  /// Gives the model, trained up to the last fold, its blends and its quality.
  void conclude(Model& model, Workers& workers) {
    model.quality.learned = known_.size() >= least_lessons;
    if (model.quality.learned) {
      BlendTrainer trainer(model.known_blend, known_, seed_);
      model.known_blend = trainer.run(workers);
      model.quality.signals = trainer.shares();
    }
    if (model.quality.learned && hidden_.size() >= least_lessons) {
      // Products added later may be described unlike any here, and their inputs vary far more.
      model.new_blend = BlendTrainer(model.new_blend, hidden_, seed_, 0.25).run(workers);
      level_new_items(model, workers);
    }
    known_ = std::vector<Lesson>();
    hidden_ = std::vector<Lesson>();
    measure(model, workers);
  }

 private:
  struct Scratch {
    Question question;
    LessonMaker lessons;
    ListMaker lists;
    std::vector<Index> places;
  };

  template <class Ask>
  void ask_each(std::size_t count, std::size_t stream, Workers& workers, const Ask& ask_one) const {
    PerWorker<Scratch> scratch(workers);
    workers.for_each("asking about the newest visitors", count, 64,
                     [&](std::size_t begin, std::size_t end, std::size_t worker) {
                       Random random(seed_, std::uint64_t{stream} << 32U | begin);
                       for (std::size_t at = begin; at < end; ++at)
                         ask_one(at, scratch[worker], random);
                     });
  }

  bool begin(Index basket, CutAt where, const Model& model, Random& random,
             Scratch& scratch) const {
    ask(*log_, ratings_, model, basket, where, random, scratch.question);
    if (scratch.question.wanted.empty()) return false;
    scratch.lessons.begin(model, scratch.question);
    return true;
  }

  /// The hidden items were established ones. An item that nobody has seen is wanted less often,
  /// by a factor that the truly new items of the last fold show.
  void level_new_items(Model& model, Workers& workers) const {
    const std::vector<Index>& baskets = folds_.back().baskets;
    const bool has_new = model.baskets[model.bestsellers.back()] == 0;
    std::vector<std::pair<double, double>> tallies(
        has_new ? std::min<std::size_t>(baskets.size(), 1000) : 0);
    ask_each(tallies.size(), 0, workers, [&](std::size_t at, Scratch& scratch, Random& random) {
      if (begin(baskets[at], CutAt::anywhere, model, random, scratch))
        scratch.lessons.tally_new(tallies[at].first, tallies[at].second);
    });
    double wanted = 1;  // Until shown otherwise, half as often.
    double predicted = 2;
    for (const auto& tally : tallies) {
      wanted += tally.first;
      predicted += tally.second;
    }
    model.new_blend.hidden[0][0] += static_cast<float>(std::log(std::min(wanted / predicted, 1.5)));
  }

  void measure(Model& model, Workers& workers) const {
    constexpr std::size_t k = 10;
    std::vector<std::optional<std::pair<QueryScore, QueryScore>>> scores(held_out_.size());
    ask_each(scores.size(), 0, workers, [&](std::size_t at, Scratch& scratch, Random& random) {
      const Question& question = scratch.question;
      ask(*log_, ratings_, model, held_out_[at], CutAt::middle, random, scratch.question);
      if (question.wanted.empty()) return;
      const auto score = [&](bool by_popularity) {
        const std::span<const Listed> list = scratch.lists.make(
            model, {.visit = question.seen, .count = k, .by_popularity = by_popularity});
        scratch.places.clear();
        for (Index place = 0; place < list.size(); ++place) {
          if (std::ranges::find(question.wanted, list[place].item) != question.wanted.end())
            scratch.places.push_back(place);
        }
        return score_places(scratch.places, question.wanted.size(), k);
      };
      scores[at].emplace(score(false), score(true));
    });
    HeldOutQuality& quality = model.quality;
    quality.visits = static_cast<std::uint64_t>(
        std::ranges::count_if(scores, [](const auto& score) { return score.has_value(); }));
    for (const auto& score : scores) {
      if (!score) continue;
      const auto visits = static_cast<double>(quality.visits);
      quality.ndcg += score->first.ndcg / visits;
      quality.hit_rate += score->first.hit / visits;
      quality.bestseller_ndcg += score->second.ndcg / visits;
      quality.bestseller_hit_rate += score->second.hit / visits;
    }
  }

  const Log* log_;
  std::span<const float> ratings_;
  std::uint64_t seed_;
  std::vector<Fold> folds_;
  std::size_t baskets_ = 0;
  std::vector<Index> held_out_;
  std::vector<Lesson> known_;
  std::vector<Lesson> hidden_;
};

}  // namespace shoprec::detail
