#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <shoprec/core/function_ref.hpp>
#include <shoprec/core/plain_vector.hpp>
#include <shoprec/core/random.hpp>
#include <shoprec/core/workers.hpp>
#include <shoprec/evaluation/metrics.hpp>
#include <shoprec/ranking/list_maker.hpp>
#include <shoprec/training/learn_blend.hpp>
#include <shoprec/training/learn_demand.hpp>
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
        append(held_out_, std::span<const Index>(fold.baskets).subspan(kept));
        fold.baskets.resize(kept);
      }
      baskets_ += fold.baskets.size();
      folds_.push_back(std::move(fold));
    }
    std::reverse(folds_.begin(), folds_.end());
    if (baskets_ < least_lessons / 2) folds_.clear();
  }

  /// Oldest first; none if the log is too small.
  [[nodiscard]] const std::vector<Fold>& folds() const { return folds_; }

  /// Asks the model, trained up to the fold, the fold's share of the questions.
  void collect(const Fold& fold, Model& model, Workers& workers) {
    constexpr std::size_t most_questions = 12'000;
    std::size_t cuts = 0;  // A long basket can be cut in more ways.
    for (const Index basket : fold.baskets)
      cuts += std::min<std::size_t>(log_->baskets[basket].size(), 16);
    cuts_ += cuts;
    const std::size_t count =
        std::min(cuts, std::clamp<std::size_t>(3 * baskets_, 6000, most_questions) *
                           fold.baskets.size() / baskets_);
    teach(known_, count, workers, [&](std::size_t at, Scratch& scratch, Random& random) {
      const std::size_t round = at / fold.baskets.size();
      const std::size_t place = at % fold.baskets.size();
      const CutAt where = round >= 2                 ? CutAt::anywhere
                          : (place + round) % 2 == 0 ? CutAt::middle
                                                     : CutAt::first;
      return begin(fold.baskets[place], where, model, random, scratch)
                 ? scratch.lessons.for_known(random)
                 : Lesson{};
    });
    if (!model.likeness.weights.empty()) collect_hidden(fold, model, workers);
  }

  /// Gives the model, trained up to the last fold, its blends and its quality.
  void conclude(Model& model, Workers& workers) {
    // From few visits the weights move only a little way from the fixed ones.
    const float rate = 0.007F * std::min(static_cast<float>(cuts_) / 5000.0F, 1.0F);
    model.quality.learned = known_.size() >= least_lessons;
    if (model.quality.learned) {
      BlendTrainer trainer(model.known_blend, known_, {.rate = rate}, seed_);
      model.known_blend = trainer.run(workers);
      model.quality.signals = trainer.shares();
    }
    if (model.quality.learned && hidden_.size() >= least_lessons) {
      // With few items the blend could learn by heart which of them sell, the more easily the less
      // their attributes stick. And products added later may be described unlike any here, so
      // that their inputs vary far more.
      const float by_heart =
          std::min(0.2F + 4000 / static_cast<float>(model.bestsellers.size()), 30.0F);
      const float decay =
          1.5F + by_heart * std::exp(-10 * std::ranges::max(model.likeness.stickiness));
      const BlendTrainer::Caution caution{.epochs = 3,
                                          .rate = rate,
                                          .decay = decay,
                                          .borrowed_decay = by_heart,
                                          .least_variance = 0.25};
      model.new_blend = BlendTrainer(model.new_blend, hidden_, caution, seed_).run(workers);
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

  void ask_each(std::size_t count, std::size_t stream, Workers& workers,
                FunctionRef<void(std::size_t, Scratch&, Random&)> ask_one) const {
    PerWorker<Scratch> scratch(workers);
    workers.for_each("asking about the newest visitors", count, 64,
                     [&](std::size_t begin, std::size_t end, std::size_t worker) {
                       Random random(seed_, std::uint64_t{stream} << 32U | begin);
                       for (std::size_t at = begin; at < end; ++at)
                         ask_one(at, scratch[worker], random);
                     });
  }

  void teach(std::vector<Lesson>& lessons, std::size_t count, Workers& workers,
             FunctionRef<Lesson(std::size_t, Scratch&, Random&)> make) {
    const std::size_t first = lessons.size();
    lessons.resize(first + count);
    ask_each(count, first, workers, [&](std::size_t at, Scratch& scratch, Random& random) {
      lessons[first + at] = make(at, scratch, random);
    });
    std::erase_if(lessons, [](const Lesson& lesson) { return lesson.targets.empty(); });
  }

  /// Whether anything is wanted after the cut.
  bool cut(Index basket, CutAt where, const Model& model, Random& random,
           Question& question) const {
    see_basket(*log_, ratings_, model, basket, random, question);
    want_rest(model, where, random, question);
    return !question.wanted.empty();
  }

  bool begin(Index basket, CutAt where, const Model& model, Random& random,
             Scratch& scratch) const {
    if (!cut(basket, where, model, random, scratch.question)) return false;
    scratch.lessons.begin(model, scratch.question);
    return true;
  }

  /// Hides a sixth of the items at a time, and asks for them from the rest of a basket. Signals for
  /// new items read nothing of an item without baskets, so nothing has to be trained again.
  void collect_hidden(const Fold& fold, Model& model, Workers& workers) {
    constexpr std::size_t sixths = 6;
    constexpr std::size_t most_questions = 6000;
    const std::size_t count =
        std::min(fold.baskets.size(), most_questions / sixths * fold.baskets.size() / baskets_);
    const std::vector<std::uint32_t> baskets = model.baskets;
    std::vector<Index> offered = model.bestsellers;
    Random(seed_, fold.first).shuffle(offered);
    for (std::size_t sixth = 0; sixth < sixths && offered.size() >= sixths; ++sixth) {
      const auto hidden =
          std::span(offered).subspan(offered.size() / sixths * sixth, offered.size() / sixths);
      std::vector<bool> hidden_set(model.item_count());
      for (const Index item : hidden) {
        model.baskets[item] = 0;
        hidden_set[item] = true;
      }
      sum_up_demand(model);
      teach(hidden_, count, workers, [&](std::size_t at, Scratch& scratch, Random& random) {
        see_basket(*log_, ratings_, model, fold.baskets[(sixth * count + at) % fold.baskets.size()],
                   random, scratch.question);
        want_hidden(hidden_set, scratch.question);
        if (scratch.question.wanted.empty() || scratch.question.seen.empty()) return Lesson{};
        scratch.lessons.begin(model, scratch.question);
        return scratch.lessons.for_new(hidden, hidden_set, random);
      });
      model.baskets = baskets;
    }
    sum_up_demand(model);
  }

  /// The hidden items were established ones. An item that nobody has seen is wanted less often,
  /// by a factor that the truly new items of the last fold show.
  void level_new_items(Model& model, Workers& workers) const {
    const std::vector<Index>& baskets = folds_.back().baskets;
    const bool has_new = model.baskets[model.bestsellers.back()] == 0;
    PlainVector<std::pair<double, double>> tallies(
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
    PlainVector<std::optional<std::pair<QueryScore, QueryScore>>> scores(held_out_.size());
    ask_each(scores.size(), 0, workers, [&](std::size_t at, Scratch& scratch, Random& random) {
      const Question& question = scratch.question;
      if (!cut(held_out_[at], CutAt::middle, model, random, scratch.question)) return;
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
  std::size_t cuts_ = 0;
  std::vector<Index> held_out_;
  std::vector<Lesson> known_;
  std::vector<Lesson> hidden_;
};

}  // namespace shoprec::detail
