#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <shoprec/core/error.hpp>
#include <shoprec/core/id_table.hpp>
#include <shoprec/core/index.hpp>
#include <shoprec/core/random.hpp>
#include <shoprec/data/product.hpp>
#include <shoprec/evaluation/simulated_names.hpp>

namespace shoprec::detail::agency {

/// A larger shop has more destinations, not larger ones, so its pairs stay as strong.
inline constexpr auto tours_per_destination = static_cast<Index>(houses.size());
inline constexpr auto destinations_per_region =
    static_cast<Index>(countries.front().destinations.size());

/// What visitors weigh in a tour, and also what a visitor wants.
struct Profile {
  Index destination = 0;
  Index type = 0;
  float luxury = 0;  ///< From 0 to 1; shows in the stars and the price.
  float style = 0;   ///< From 0 to 1; shows in no attribute, so only the log can tell it.
};

/// The tours, by destination, and after them the category pages: one for each destination, and
/// for each country one for each type of tour and one for all.
class Offer {
 public:
  Offer(std::uint64_t seed, std::size_t tours, bool has_pages)
      : seed_(seed), tours_(tours), destination_choice_(destination_weights(seed, tours)) {
    Random random(seed, tour_stream);
    for (Index tour = 0; tour < tours; ++tour) {
      const Index destination = tour / tours_per_destination;
      tours_[tour] = random_profile(destination, random);
    }
    // Shuffled, so that an id gives away neither a tour's popularity nor its neighbours.
    std::vector<Index> numbers = all_indices(tours);
    random.shuffle(numbers);
    const std::size_t digits = text(tours).size();
    for (const Index number : numbers) {
      const std::string padded = text("00000000", number + 1);
      ids_.push_back("T" + padded.substr(padded.size() - digits));
    }
    const std::size_t regions = (destinations() - 1) / destinations_per_region + 1;
    const std::size_t pages =
        destinations() + (regions < countries.size() ? regions : countries.size()) * country_pages;
    for (std::size_t page = 0; has_pages && page < pages; ++page)
      ids_.push_back(text("C", page + 1));
  }

  [[nodiscard]] Index tours() const { return static_cast<Index>(tours_.size()); }
  [[nodiscard]] Index destinations() const { return (tours() - 1) / tours_per_destination + 1; }
  [[nodiscard]] const TextList& ids() const { return ids_; }
  [[nodiscard]] const Profile& tour(Index tour) const { return tours_[tour]; }

  [[nodiscard]] Index random_destination(Random& random) const {
    return destination_choice_(random);
  }
  /// Each destination is known for one type of tour.
  [[nodiscard]] Profile random_profile(Index destination, Random& random) const {
    const auto usual = static_cast<Index>(mix(seed_ + destination) % types.size());
    return {destination, random.uniform() < 0.5 ? usual : random.below(types.size()),
            static_cast<float>(random.uniform()), static_cast<float>(random.uniform())};
  }

  [[nodiscard]] Index destination_page(Index destination) const { return tours() + destination; }
  /// A `type` of types.size() stands for all types.
  [[nodiscard]] Index country_page(Index destination, Index type) const {
    return tours() + destinations() + country_of(destination) * country_pages + type;
  }

  [[nodiscard]] Product<> product(Index item) const {
    Product<> out = item < tours() ? describe_tour(item) : describe_page(item - tours());
    out.item = ids_[item];
    return out;
  }

 private:
  static constexpr auto country_pages = static_cast<Index>(types.size() + 1);
  // Streams of random numbers; those below 2^32 belong to visitors.
  static constexpr std::uint64_t destination_stream = 1ULL << 32U;
  static constexpr std::uint64_t tour_stream = 2ULL << 32U;
  static constexpr std::uint64_t detail_streams = 3ULL << 32U;

  static std::vector<double> destination_weights(std::uint64_t seed, std::size_t tours) {
    std::vector<double> weights((tours - 1) / tours_per_destination + 1);
    for (std::size_t rank = 0; rank < weights.size(); ++rank) {
      weights[rank] = std::pow(static_cast<double>(rank + 2), -0.8);
    }
    Random(seed, destination_stream).shuffle(weights);
    return weights;
  }

  static Index country_of(Index destination) {
    return static_cast<Index>(destination / destinations_per_region % countries.size());
  }

  /// When the real names run out, they come again with a number.
  static std::string destination_name(Index destination) {
    const std::string_view name =
        countries[country_of(destination)].destinations[destination % destinations_per_region];
    const std::size_t round = destination / destinations_per_region / countries.size();
    return round == 0 ? std::string(name) : text(name, ' ', round + 1);
  }

  static void add(Product<>& product, std::string_view name, std::string_view value) {
    product.attributes.push_back({std::string(name), std::string(value)});
  }

  [[nodiscard]] Product<> describe_tour(Index item) const {
    const Profile& tour = tours_[item];
    Random random(seed_, detail_streams + item);
    const std::string destination = destination_name(tour.destination);
    const std::size_t house = (item + mix(tour.destination) % houses.size()) % houses.size();
    Product<> out{.title = text(lodgings[random.below(lodgings.size())], ' ', houses[house], ", ",
                                destination)};
    add(out, "type", types[tour.type]);
    add(out, "country", countries[country_of(tour.destination)].name);
    add(out, "destination", destination);
    add(out, "board", boards[static_cast<std::size_t>(2.9 * tour.luxury + random.uniform())]);
    add(out, "transport", transports[random.below(transports.size())]);
    std::vector<std::string> has;
    for (const std::string_view facility : facilities) {
      if (random.uniform() < 0.15 + 0.4 * tour.luxury) has.emplace_back(facility);
    }
    const double nights = 4 + random.below(7);
    const double nightly = 35 * std::exp(1.6 * tour.luxury + 0.1 * random.normal());
    out.attributes.push_back({"facilities", std::move(has)});
    out.attributes.push_back({"stars", 2 + std::floor(3.99 * tour.luxury)});
    out.attributes.push_back({"nights", nights});
    out.attributes.push_back({"price", std::round(nights * nightly)});
    return out;
  }

  [[nodiscard]] Product<> describe_page(Index page) const {
    Product<> out{.is_category = true};
    if (page < destinations()) {
      out.title = "Holidays in " + destination_name(page);
      add(out, "country", countries[country_of(page)].name);
      add(out, "destination", destination_name(page));
      return out;
    }
    const std::string_view country = countries[(page - destinations()) / country_pages].name;
    const Index type = (page - destinations()) % country_pages;
    out.title = text(type < types.size() ? types[type] : "All", " holidays in ", country);
    if (type < types.size()) add(out, "type", types[type]);
    add(out, "country", country);
    return out;
  }

  std::uint64_t seed_;
  std::vector<Profile> tours_;
  WeightedChoice destination_choice_;
  TextList ids_;
};

}  // namespace shoprec::detail::agency
