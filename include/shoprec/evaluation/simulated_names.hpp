#pragma once

#include <array>
#include <string_view>

/// The words of the simulated travel agency.
namespace shoprec::detail::agency {

struct Country {
  std::string_view name;
  std::array<std::string_view, 4> destinations;
};

inline constexpr auto countries = std::to_array<Country>({
    {"Spain", {"Costa Brava", "Mallorca", "Andalusia", "Tenerife"}},
    {"Italy", {"Tuscany", "Sicily", "Lake Garda", "Sardinia"}},
    {"Greece", {"Crete", "Rhodes", "Corfu", "Kos"}},
    {"Croatia", {"Istria", "Dalmatia", "Krk", "Hvar"}},
    {"France", {"Provence", "Corsica", "Brittany", "Normandy"}},
    {"Portugal", {"Algarve", "Madeira", "Azores", "Lisbon"}},
    {"Austria", {"Tyrol", "Carinthia", "Salzburg", "Styria"}},
    {"Turkey", {"Antalya", "Bodrum", "Cappadocia", "Marmaris"}},
    {"Bulgaria", {"Varna", "Burgas", "Bansko", "Sozopol"}},
    {"Slovakia", {"High Tatras", "Liptov", "Orava", "Bratislava"}},
    {"Hungary", {"Balaton", "Budapest", "Eger", "Sopron"}},
    {"Slovenia", {"Bled", "Piran", "Bohinj", "Maribor"}},
    {"Egypt", {"Hurghada", "Luxor", "Marsa Alam", "Aswan"}},
    {"Tunisia", {"Djerba", "Sousse", "Hammamet", "Monastir"}},
    {"Morocco", {"Agadir", "Marrakesh", "Fez", "Essaouira"}},
    {"Cyprus", {"Paphos", "Larnaca", "Limassol", "Troodos"}},
    {"Norway", {"Lofoten", "Bergen", "Oslo", "Telemark"}},
    {"Poland", {"Masuria", "Zakopane", "Gdansk", "Krakow"}},
    {"Germany", {"Bavaria", "Black Forest", "Saxony", "Moselle"}},
    {"Montenegro", {"Budva", "Kotor", "Ulcinj", "Durmitor"}},
});

inline constexpr auto types = std::to_array<std::string_view>(
    {"Beach", "Sightseeing", "Wellness", "Hiking", "Cycling", "Family"});
inline constexpr auto boards =
    std::to_array<std::string_view>({"none", "breakfast", "half board", "all inclusive"});
inline constexpr auto transports = std::to_array<std::string_view>({"own", "coach", "flight"});
inline constexpr auto facilities = std::to_array<std::string_view>(
    {"pool", "sauna", "playground", "parking", "gym", "garden", "pets welcome"});
inline constexpr auto lodgings = std::to_array<std::string_view>({"Hotel", "Villa", "Pension"});
inline constexpr auto houses = std::to_array<std::string_view>(
    {"Aurora",  "Belvedere", "Cedar",   "Dolphin", "Eden",    "Flamingo", "Galaxy",
     "Horizon", "Iris",      "Jasmine", "Kestrel", "Laguna",  "Mimosa",   "Neptune",
     "Olive",   "Panorama",  "Quince",  "Riviera", "Seagull", "Tamarisk", "Umbra",
     "Vista",   "Willow",    "Zephyr",  "Marina"});

}  // namespace shoprec::detail::agency
