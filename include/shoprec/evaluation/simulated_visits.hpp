#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include <shoprec/core/index.hpp>
#include <shoprec/core/random.hpp>
#include <shoprec/evaluation/simulated_catalogue.hpp>
#include <shoprec/evaluation/simulated_event.hpp>

namespace shoprec::detail::agency {

/// How well a tour suits a visitor, from 0 to 1. Choices, feedback and purchases all follow it.
inline double interest(const Profile& wish, const Profile& tour) {
  const auto near = [](double a, double b) { return 1 / (1 + 12 * (a - b) * (a - b)); };
  return (wish.destination == tour.destination ? 1 : 0.6) * (wish.type == tour.type ? 1 : 0.45) *
         near(wish.luxury, tour.luxury) * near(wish.style, tour.style);
}

/// Makes the log one session at a time. It keeps nothing of past visitors: a visitor's wish
/// follows from the seed and the visitor's number.
class Visits {
 public:
  Visits(std::shared_ptr<const Offer> offer, std::uint64_t seed, std::size_t events,
         bool has_feedback)
      : offer_(std::move(offer)),
        seed_(seed),
        events_(events),
        has_feedback_(has_feedback),
        random_(seed) {}

  void fill(std::vector<SimulatedEvent>& session) {
    if (made_ == events_) return;
    const bool returns = users_ > 0 && happens(0.12);
    next_.user = returns ? users_ - random_.below(std::min<Index>(users_, 2000)) : ++users_;
    next_.session += 1;
    next_.time = opening + static_cast<std::int64_t>(season * made_ / events_);
    Random own(seed_, next_.user);
    browse(offer_->random_profile(offer_->random_destination(own), own), session);
    session.resize(std::min(session.size(), events_ - made_));
    made_ += session.size();
  }

 private:
  static constexpr std::int64_t opening = 1'704'067'200;  // 2024-01-01
  static constexpr std::uint64_t season = 150ULL * 24 * 60 * 60;

  bool happens(double chance) { return random_.uniform() < chance; }

  void browse(const Profile& wish, std::vector<SimulatedEvent>& session) {
    const bool has_pages = offer_->ids().size() > offer_->tours();
    // Half of all sessions see one tour, and four in five at most three (a Lomax distribution).
    const double length = std::min(4 / std::cbrt(1 - random_.uniform()) - 3, 60.0);
    Index tour = no_index;
    for (auto left = static_cast<int>(length); left > 0; --left) {
      const bool follows_link = tour != no_index && happens(0.2);
      tour = follows_link ? linked_from(tour) : choose(wish);
      while (has_pages && !follows_link && happens(0.56)) {
        record(page_above(tour), Kind::category, 5 + random_.below(25), session);
      }
      // What a visitor makes of a tour once it is open is only partly foreseen.
      const double liking = interest(wish, offer_->tour(tour)) * (0.4 + 0.6 * random_.uniform());
      view(tour, liking, session);
      if (!happens(0.3 * liking * liking * liking)) continue;
      record(tour, Kind::cart, 30 + random_.below(300), session);
      if (!happens(0.5)) continue;
      record(tour, Kind::purchase, 1, session);
      return;
    }
  }

  /// The best of three tours that catch the eye. Those listed first catch it most often.
  Index choose(const Profile& wish) {
    const double where = random_.uniform();
    Index destination = wish.destination;
    if (where > 0.88) {
      destination = offer_->random_destination(random_);
    } else if (where > 0.7) {
      destination -= destination % destinations_per_region;
      destination +=
          random_.below(std::min(destinations_per_region, offer_->destinations() - destination));
    }
    std::pair<double, Index> best{-1, 0};
    for (int glance = 0; glance < 3; ++glance) {
      const double depth = random_.uniform();
      const Index tour = destination * tours_per_destination +
                         static_cast<Index>(depth * depth * tours_at(destination));
      best = std::max(best, {interest(wish, offer_->tour(tour)), tour});
    }
    return best.second;
  }

  /// Each tour's page links to one other tour of its destination, which gives order a meaning.
  [[nodiscard]] Index linked_from(Index tour) const {
    const Index destination = tour / tours_per_destination;
    const Index first = destination * tours_per_destination;
    const Index count = tours_at(destination);
    const auto step = static_cast<Index>(1 + mix(seed_ + tour) % std::max<Index>(count - 1, 1));
    return first + (tour - first + step) % count;
  }

  [[nodiscard]] Index tours_at(Index destination) const {
    return std::min(tours_per_destination, offer_->tours() - destination * tours_per_destination);
  }

  Index page_above(Index tour) {
    const Profile& profile = offer_->tour(tour);
    const double which = random_.uniform();
    if (which < 0.4) return offer_->destination_page(profile.destination);
    return offer_->country_page(profile.destination,
                                which < 0.75 ? profile.type : static_cast<Index>(types.size()));
  }

  void view(Index tour, double liking, std::vector<SimulatedEvent>& session) {
    const auto amount = [&](double least, double more) {
      return std::floor((least + more * liking) * 2 * random_.uniform());
    };
    const double seconds = 2 + amount(15, 200);
    record(tour, Kind::view, static_cast<Index>(seconds), session);
    if (!has_feedback_) return;
    const auto& names = simulated_feedback_names;
    session.back().feedback = {{{{names[0], 1 + amount(0.3, 1.6)},
                                 {names[1], amount(8, 70)},
                                 {names[2], amount(3, 40)},
                                 {names[3], seconds}}},
                               names.size()};
  }

  void record(Index item, Kind kind, Index seconds, std::vector<SimulatedEvent>& session) {
    next_.item = offer_->ids()[item];
    next_.kind = kind;
    session.push_back(next_);
    next_.time += seconds;
  }

  std::shared_ptr<const Offer> offer_;
  std::uint64_t seed_;
  std::size_t events_;
  bool has_feedback_;
  Random random_;
  std::size_t made_ = 0;
  Index users_ = 0;
  SimulatedEvent next_;
};

}  // namespace shoprec::detail::agency
