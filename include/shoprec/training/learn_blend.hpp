#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <shoprec/core/dense.hpp>
#include <shoprec/core/random.hpp>
#include <shoprec/core/workers.hpp>
#include <shoprec/ranking/blend.hpp>
#include <shoprec/ranking/signals.hpp>
#include <shoprec/training/lessons.hpp>

namespace shoprec::detail {

/// The gradient of some lessons' loss by a blend's weights.
///
/// The loss is mostly the cross-entropy of a softmax over a lesson's rows, which cares only for
/// their order. A small part is the Poisson loss of the same targets, which makes a score the log
/// of a chance, so that the scores of two blends can be compared.
class BlendGradient {
 public:
  static constexpr float poisson_part = 0.05F;

  /// A row for each input, and then one for the output weights.
  DenseRows sums;

  void clear(const Blend& blend) {
    sums.make_room(whole_tiles(blend.hidden.size() + 1), blend.hidden.width);
    part_.make_room(sums.size(), sums.width);
    std::fill(sums.values.begin(), sums.values.end(), 0.0F);
  }

  void add(const Blend& blend, const Lesson& lesson) {
    const std::size_t rows = lesson.targets.size();
    const std::size_t inputs = blend.hidden.size();
    const std::size_t width = blend.hidden.width;
    scores_.assign(padded(rows), -100);
    apply_blend(blend, lesson.inputs, rows, units_, scores_.data());
    float wanted = 0;
    for (std::size_t row = 0; row < rows; ++row) {
      scores_[row] += lesson.offsets[row];
      wanted += lesson.targets[row];
    }
    with_widest_pack([&]<class P>() SHOPREC_KERNEL {
      P total{};
      for (std::size_t at = 0; at < scores_.size(); at += P::lanes) {
        const P chance = P::load(&scores_[at]).exp();
        chance.store(&scores_[at]);
        total = total + chance;
      }
      const float predicted = total.sum();
      // The Poisson part is bounded, or one wild lesson would throw the weights off.
      const float scale =
          (1 - poisson_part) * wanted / predicted + poisson_part * std::min(1.0F, 4 / predicted);
      for (std::size_t row = 0; row < rows; ++row) {
        const float derivative = lesson.weight * (scale * scores_[row] - lesson.targets[row]);
        P::blend(sums[inputs], 1, units_[row], derivative, width);
        for (std::size_t at = 0; at < width; at += P::lanes) {
          const P active = P::load(units_[row] + at) - P::all(1e-20F);
          (P::load(&blend.output[at]) * derivative).unless_negative(active).store(units_[row] + at);
        }
        units_[row][0] = derivative * blend.output[0];
      }
    });
    multiply(as_transposed(lesson.inputs), inputs, units_, rows, part_[0]);
    with_widest_pack([&]<class P>()
                         SHOPREC_KERNEL { P::blend(sums[0], 1, part_[0], 1, inputs * width); });
  }

 private:
  DenseRows units_;
  DenseRows part_;
  std::vector<float> scores_;
};

/// Fits a blend to lessons by Adam, starting from its fixed weights.
class BlendTrainer {
 public:
  /// How far the lessons are to be doubted.
  struct Caution {
    std::size_t epochs = 7;
    float rate = 0;                // Of the first step.
    float decay = 0.25F;           // Draws the weights back to the fixed ones.
    float borrowed_decay = 0.25F;  // The same for what new items borrow from others.
    double least_variance = 1e-3;  // Is added to each input's.
  };

  /// The lessons' inputs are standardized in place.
  BlendTrainer(Blend fixed, std::span<Lesson> lessons, Caution caution, std::uint64_t seed)
      : blend_(std::move(fixed)),
        lessons_(lessons),
        inputs_(blend_.hidden.size()),
        caution_(caution),
        random_(seed, 1) {}

  Blend run(Workers& workers) {
    standardize(workers);
    for (std::size_t input = 1; input < inputs_; ++input) {
      blend_.hidden[0][0] += blend_.hidden[input][0] * means_[input];
      blend_.hidden[input][0] /= scales_[input];
    }
    fixed_ = blend_.hidden;
    decays_.assign(inputs_ + 1, caution_.decay);
    describe_signals(blend_.signals, [&](const SignalFacts& signal, std::size_t first) {
      if (!signal.info.for_known)
        std::fill_n(&decays_[first], signal.fixed_weights.size(), caution_.borrowed_decay);
    });
    const double spread = 2 / std::sqrt(static_cast<double>(inputs_));
    for (std::size_t unit = 1; unit < blend_.hidden.width; ++unit) {
      for (std::size_t input = 0; input < inputs_; ++input)
        blend_.hidden[input][unit] = static_cast<float>(spread * (random_.uniform() - 0.5));
      blend_.output[unit] = unit % 2 == 0 ? 0.05F : -0.05F;
    }

    descend(workers);
    return for_raw_inputs();
  }

  /// After run(): how far scores move, within a lesson, when a signal is held at the lesson's mean.
  [[nodiscard]] std::vector<SignalShare> shares() const {
    std::vector<SignalShare> shares;
    float total = 0;
    describe_signals(blend_.signals, [&](const SignalFacts& signal, std::size_t first) {
      shares.push_back(
          {std::string(signal.info.name), movement(first, first + signal.fixed_weights.size())});
      total += shares.back().share;
    });
    for (SignalShare& signal : shares) signal.share /= std::max(total, 1e-9F);
    return shares;
  }

 private:
  static constexpr std::size_t shards = 4;
  static constexpr std::size_t lessons_per_shard = 8;

  void standardize(Workers& workers) {
    std::vector<double> sums(inputs_);
    std::vector<double> squares(inputs_);
    double rows = 0;
    for (std::size_t at = 0; at < lessons_.size(); at += lessons_.size() / 500 + 1) {
      for (std::size_t row = 0; row < lessons_[at].targets.size(); ++row, ++rows) {
        for (std::size_t input = 1; input < inputs_; ++input) {
          const double value = lessons_[at].inputs[row][input];
          sums[input] += value;
          squares[input] += value * value;
        }
      }
    }
    means_.assign(padded(inputs_), 0);
    scales_.assign(padded(inputs_), 1);
    for (std::size_t input = 1; input < inputs_; ++input) {
      const double mean = sums[input] / rows;
      means_[input] = static_cast<float>(mean);
      // An input that hardly varies here must not be blown up where it does.
      scales_[input] =
          static_cast<float>(1 / std::sqrt(std::max(squares[input] / rows - mean * mean, 0.0) +
                                           caution_.least_variance));
    }
    workers.for_each(
        {}, lessons_.size(), 256, [&](std::size_t begin, std::size_t end, std::size_t) {
          using P = Pack<4>;
          for (Lesson& lesson : lessons_.subspan(begin, end - begin)) {
            for (std::size_t row = 0; row < lesson.targets.size(); ++row) {
              for (std::size_t at = 0; at < means_.size(); at += P::lanes) {
                ((P::load(lesson.inputs[row] + at) - P::load(&means_[at])) * P::load(&scales_[at]))
                    .store(lesson.inputs[row] + at);
              }
            }
          }
        });
  }

  void descend(Workers& workers) {
    constexpr std::size_t batch = shards * lessons_per_shard;
    std::vector<Index> order = all_indices(lessons_.size());
    std::array<BlendGradient, shards> gradients;
    const std::size_t steps = caution_.epochs * (order.size() / batch);
    for (std::size_t step = 0; step < steps; ++step) {
      const std::size_t first = step % (order.size() / batch) * batch;
      const float done = static_cast<float>(step) / static_cast<float>(steps);
      if (first == 0) {
        random_.shuffle(order);
        workers.report("weighing signals", done);
      }
      workers.for_each({}, shards, 1, [&](std::size_t shard, std::size_t, std::size_t) {
        gradients[shard].clear(blend_);
        for (const Index lesson :
             std::span(order).subspan(first + shard * lessons_per_shard, lessons_per_shard)) {
          gradients[shard].add(blend_, lessons_[lesson]);
        }
      });
      update(gradients, caution_.rate * (1 - done), static_cast<float>(step + 1));
    }
  }

  void update(const std::array<BlendGradient, shards>& gradients, float rate, float step) {
    const std::size_t width = blend_.hidden.width;
    momenta_.resize((inputs_ + 1) * width);
    energies_.resize(momenta_.size());
    const float corrected =
        rate * std::sqrt(1 - std::pow(0.99F, step)) / (1 - std::pow(0.9F, step));
    const float level = blend_.hidden[0][0];
    with_widest_pack([&]<class P>() SHOPREC_KERNEL {
      for (std::size_t at = 0; at < momenta_.size(); at += P::lanes) {
        P gradient{};
        for (const BlendGradient& shard : gradients)
          gradient = gradient + P::load(shard.sums[0] + at);
        const P momentum = P::load(&momenta_[at]) * 0.9F + gradient * 0.1F + P::all(1e-20F);
        const P energy =
            P::load(&energies_[at]) * 0.99F + gradient * gradient * 0.01F + P::all(1e-8F);
        momentum.store(&momenta_[at]);
        energy.store(&energies_[at]);
        float* const weights =
            at < inputs_ * width ? blend_.hidden[0] + at : &blend_.output[at - inputs_ * width];
        (P::load(weights) * (1 - rate * decays_[at / width]) -
         momentum * energy.inverse_root() * corrected)
            .store(weights);
      }
    });
    // The linear unit decays to the fixed weights, its level does not decay, and it keeps its part.
    fixed_[0][0] = level;
    for (std::size_t input = 0; input < inputs_; ++input)
      blend_.hidden[input][0] += rate * decays_[input] * fixed_[input][0];
    blend_.output[0] = 1;
  }

  [[nodiscard]] Blend for_raw_inputs() const {
    Blend blend = blend_;
    for (std::size_t input = 1; input < inputs_; ++input) {
      for (std::size_t unit = 0; unit < blend.hidden.width; ++unit) {
        blend.hidden[input][unit] *= scales_[input];
        blend.hidden[0][unit] -= blend.hidden[input][unit] * means_[input];
      }
    }
    return blend;
  }

  [[nodiscard]] float movement(std::size_t first, std::size_t last) const {
    DenseRows units;
    std::vector<float> before;
    std::vector<float> after;
    float moved = 0;
    for (std::size_t at = 0; at < lessons_.size(); at += lessons_.size() / 100 + 1) {
      DenseRows inputs = lessons_[at].inputs;
      const std::size_t rows = lessons_[at].targets.size();
      before.resize(rows);
      after.resize(rows);
      apply_blend(blend_, inputs, rows, units, before.data());
      for (std::size_t input = first; input < last; ++input) {
        float mean = 0;
        for (std::size_t row = 0; row < rows; ++row)
          mean += inputs[row][input] / static_cast<float>(rows);
        for (std::size_t row = 0; row < rows; ++row) inputs[row][input] = mean;
      }
      apply_blend(blend_, inputs, rows, units, after.data());
      for (std::size_t row = 0; row < rows; ++row) moved += std::abs(after[row] - before[row]);
    }
    return moved;
  }

  Blend blend_;
  std::span<Lesson> lessons_;
  std::size_t inputs_;
  Caution caution_;
  DenseRows fixed_;  // The fixed weights, for standardized inputs.
  Random random_;

  std::vector<float> decays_;  // For each input, and then for the output weights.
  std::vector<float> means_;
  std::vector<float> scales_;
  std::vector<float> momenta_;
  std::vector<float> energies_;
};

}  // namespace shoprec::detail
