#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <shoprec/core/plain_vector.hpp>
#include <shoprec/core/slot_map.hpp>
#include <shoprec/core/top_k.hpp>
#include <shoprec/data/kind.hpp>
#include <shoprec/data/log.hpp>
#include <shoprec/data/rating_scale.hpp>
#include <shoprec/ranking/model.hpp>

namespace shoprec::detail {

/// A seen item's weight beside that of a plain view, which is 1.
inline float relative_weight(const RatingScale& scale, float rating) {
  return weight_of_rating(rating) / weight_of_rating(scale.plain);
}

/// Turns the events of a visit under way into weighted items, the latest last. An item that was
/// seen again counts where it was last seen, with its strongest kind and all its feedback.
class VisitBuilder {
 public:
  void begin(const Model& model) {
    model_ = &model;
    events_.clear();
    feedback_.clear();
  }

  /// An event without a time comes just after the one before it.
  void add(Index item, Kind kind, std::optional<double> time) {
    const double before =
        events_.empty() ? std::numeric_limits<double>::lowest() : events_.back().time;
    events_.push_back({time.value_or(before), static_cast<Index>(events_.size()), item, kind});
    for (std::size_t column = 0; column < columns(); ++column)
      feedback_.push_back(std::numeric_limits<float>::quiet_NaN());
  }

  /// Adds to the last event. Feedback that the model has not learned is ignored.
  void add_feedback(std::string_view name, double value) {
    for (std::size_t column = 0; column < columns(); ++column) {
      if (model_->ratings.feedback[column].name != name) continue;
      add_to_total(feedback_[feedback_.size() - columns() + column], static_cast<float>(value));
    }
  }

  /// Valid until the next begin().
  std::span<const Scored> finish() {
    const auto later = [](const Sighting& a, const Sighting& b) {
      return a.time != b.time ? a.time > b.time : a.number > b.number;
    };
    std::sort(events_.begin(), events_.end(), later);
    slots_.reset(events_.size(), model_->item_count());
    for (const Sighting event : events_) {
      const std::size_t known = slots_.size();
      Sighting& merged = events_[slots_.insert(event.item)];
      if (slots_.size() > known) {
        merged = event;
        continue;
      }
      merged.kind = std::max(merged.kind, event.kind);
      for (std::size_t column = 0; column < columns(); ++column)
        add_to_total(feedback(merged, column), feedback(event, column));
    }
    visit_.clear();
    for (std::size_t slot = slots_.size(); slot-- > 0;) {
      const Sighting& event = events_[slot];
      const float rating = model_->ratings.rate(
          event.kind, [&](std::size_t column) { return feedback(event, column); });
      visit_.push_back({event.item, relative_weight(model_->ratings, rating)});
    }
    return visit_;
  }

 private:
  struct Sighting {
    double time;
    Index number;
    Index item;
    Kind kind;
  };

  [[nodiscard]] std::size_t columns() const { return model_->ratings.feedback.size(); }
  float& feedback(const Sighting& event, std::size_t column) {
    return feedback_[event.number * columns() + column];
  }

  const Model* model_ = nullptr;
  PlainVector<Sighting> events_;
  std::vector<float> feedback_;
  SlotMap slots_;
  std::vector<Scored> visit_;
};

}  // namespace shoprec::detail
