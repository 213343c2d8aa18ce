#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include <shoprec/core/error.hpp>
#include <shoprec/data/catalogue.hpp>
#include <shoprec/data/kind.hpp>

/// What the text of one cell says.
namespace shoprec::csv::detail {

using shoprec::detail::fail;
using shoprec::detail::lower_case;
using shoprec::detail::require;
using shoprec::detail::text;

inline constexpr std::size_t npos = std::string_view::npos;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_letter(char c) { return is_upper(c) || (c >= 'a' && c <= 'z'); }

inline bool all_digits(std::string_view cell) {
  return !cell.empty() && std::ranges::all_of(cell, is_digit);
}

/// Calls `take` with each piece between separators, empty ones too.
template <class Take>
void for_each_piece(std::string_view cell, char separator, const Take& take) {
  for (std::size_t end = cell.find(separator); end != npos; end = cell.find(separator)) {
    take(cell.substr(0, end));
    cell.remove_prefix(end + 1);
  }
  take(cell);
}

/// Whether a list of words, split by single spaces, holds this one.
inline bool among(std::string_view word, std::string_view words) {
  if (word.empty() || word.find(' ') != npos) return false;
  for (std::size_t at = words.find(word); at != npos; at = words.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' '))
      return true;
  }
  return false;
}

/// Without the spaces, no-break spaces and padding NULs round it.
inline std::string_view trimmed(std::string_view cell) {
  constexpr std::string_view no_break = "\xc2\xa0";
  const auto blank = [](char c) { return c == ' ' || c == '\0' || (c >= '\t' && c <= '\r'); };
  while (!cell.empty() && (blank(cell.front()) || cell.starts_with(no_break)))
    cell.remove_prefix(blank(cell.front()) ? 1 : no_break.size());
  while (!cell.empty() && (blank(cell.back()) || cell.ends_with(no_break)))
    cell.remove_suffix(blank(cell.back()) ? 1 : no_break.size());
  return cell;
}

/// Whether a text is written with an apostrophe before it: a formula, or a text whose own first
/// apostrophe would be taken for such a guard.
inline bool needs_apostrophe(std::string_view cell) {
  const std::size_t start = cell.find_first_not_of('\'');
  if (start == npos) return false;
  const char c = cell[start];
  if (c == '=' || c == '+' || c == '-' || c == '@' || c == '\t' || c == '\r') return true;
  return start > 0 && all_digits(cell.substr(start));
}

/// Without the apostrophe that keeps a spreadsheet from reading a formula or a number.
inline std::string_view unguarded(std::string_view cell) {
  if (!cell.starts_with('\'')) return cell;
  const std::string_view rest = cell.substr(1);
  return needs_apostrophe(rest) || all_digits(rest) ? rest : cell;
}

/// What databases, spreadsheets and analytics write for no value.
inline bool is_placeholder(std::string_view cell) {
  return cell == "(not set)" ||
         among(cell,
               "- NA N/A n/a NULL null None NONE NaT \\N <NA> (none) (null) undefined #N/A "
               "#VALUE! #REF! #DIV/0! #NAME? #NUM!");
}

inline bool is_nan(std::string_view cell) {
  return cell.size() == 3 && (cell == "NaN" || cell == "nan" || cell == "NAN");
}

/// A cell's value: trimmed, unguarded, and empty if it only says that there is none.
inline std::string_view cleaned(std::string_view cell) {
  // No placeholder ends in a digit, as most ids and times do.
  if (cell.empty() || (is_digit(cell.back()) && (is_letter(cell[0]) || is_digit(cell[0]))))
    return cell;
  cell = trimmed(cell);
  const bool suspect = !cell.empty() && std::string_view("-Nnu(\\<#").find(cell[0]) != npos;
  return suspect && is_placeholder(cell) ? std::string_view() : unguarded(cell);
}

/// Yes or no, in the words that shops use for stock and publication; nothing for other words.
inline std::optional<bool> flag_of(std::string_view cell) {
  // Feeds may write https://schema.org/OutOfStock.
  const std::string word =
      folded(cell.starts_with("http") ? cell.substr(cell.rfind('/') + 1) : cell);
  if (cell.starts_with('-') && all_digits(word)) return false;
  if (all_digits(word)) return word.find_first_not_of('0') != npos;
  if (among(word,
            "true t yes y x on ja oui si wahr vrai active enabled published publish live visible "
            "instock available backorder onbackorder preorder limitedavailability lowstock "
            "continue notify"))
    return true;
  if (among(word,
            "false f no n off nein non falsch faux inactive disabled unpublished draft archived "
            "unlisted private pending trash deleted hidden outofstock soldout unavailable "
            "notavailable notinstock discontinued deny nottracked notvisibleindividually"))
    return false;
  return std::nullopt;
}

/// Whether an order's status says that it was taken back or never paid. One that was refunded in
/// part still stands.
inline bool is_undone(std::string_view status) {
  const std::string word = folded(status);
  if (word.starts_with("no") || word.find("part") != npos) return false;
  const auto parts = {"cancel",  "refund", "return",  "void",     "restock", "fail",
                      "expired", "declin", "reject",  "trash",    "fraud",   "chargeback",
                      "storn",   "annul",  "erstatt", "rembours", "reembols"};
  return std::ranges::any_of(parts, [&](const char* part) { return word.find(part) != npos; });
}

/// Whether a spreadsheet has rounded an id to the like of 1.23457E+12.
inline bool is_rounded(std::string_view id) {
  const std::size_t e = id.find_first_of("Ee");
  return e != npos && e > 2 && is_digit(id[0]) && (id[1] == '.' || id[1] == ',') &&
         all_digits(id.substr(2, e - 2)) && id.substr(e + 1).starts_with('+') &&
         all_digits(id.substr(e + 2));
}

}  // namespace shoprec::csv::detail
