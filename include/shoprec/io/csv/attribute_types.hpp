#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <shoprec/core/id_table.hpp>
#include <shoprec/io/csv/names.hpp>
#include <shoprec/io/csv/numbers.hpp>
#include <shoprec/io/csv/product_rows.hpp>

/// What a catalogue's column holds, judged by its name and all its cells.
namespace shoprec::csv::detail {

/// The cells of a column that are not empty.
using Cells = std::vector<std::string_view>;

template <class Test>
double share_of(const Cells& cells, const Test& test) {
  return static_cast<double>(std::ranges::count_if(cells, test)) /
         static_cast<double>(cells.size());
}

/// A currency may stand before a number. Other letters there make a code, except in a price.
inline std::optional<Amount> amount_in(std::string_view cell, bool is_price) {
  constexpr std::size_t longest_unit = 8;
  const Amount amount = amount_of(cell);
  const bool is_code =
      !is_price && (std::ranges::any_of(amount.before, is_letter) ||
                    (cell.starts_with('0') && cell.size() > 1 && all_digits(cell)));
  if (is_code || amount.before.size() + amount.after.size() > longest_unit ||
      !value_of(amount, DecimalMark::detect))
    return std::nullopt;
  return amount;
}

inline bool is_price(std::string_view name) {
  return has_word(name, "price prices preis prix precio msrp rrp");
}

/// Numbers in one unit, but for the odd "on request". Ids of brands and the like are not numbers.
inline std::optional<MarkEvidence> as_numbers(std::string_view name, const Cells& cells) {
  const bool price = is_price(name);
  if (!price && has_word(name, "id code")) return std::nullopt;
  MarkEvidence evidence;
  std::string unit;
  std::size_t numbers = 0;
  std::size_t others = 0;
  for (const std::string_view cell : cells) {
    const std::optional<Amount> amount = amount_in(cell, price);
    if (!amount) {
      others += is_not_finite(cell) ? 0 : 1;
      continue;
    }
    const std::string own = text(amount->before, amount->after);
    if (!price && !own.empty() && !unit.empty() && own != unit) return std::nullopt;
    if (!own.empty()) unit = own;
    evidence.add(amount->digits);
    ++numbers;
  }
  return numbers > 0 && numbers >= (price ? 1 : 9) * others ? std::optional(evidence)
                                                            : std::nullopt;
}

/// The character that joins a column's lists, or 0. Bars always do, and commas in a column such as
/// "Tags". Colons and semicolons do where the pieces also stand alone.
inline char list_separator(const Cells& cells, bool named_as_list) {
  const auto holds = [&](char separator) {
    return share_of(cells, [&](std::string_view cell) { return cell.find(separator) != npos; });
  };
  if (holds('|') > 0) return '|';
  if (named_as_list) return holds(',') == 0 && holds(';') > 0 ? ';' : ',';
  IdTable<std::string> whole;
  for (const std::string_view cell : cells) whole.intern(cell);
  for (const char separator : {':', ';'}) {
    const auto has_known_piece = [&](std::string_view cell) {
      bool known = false;
      for_each_piece(cell, separator, [&](std::string_view piece) {
        known = known || (piece.size() < cell.size() && whole.find(trimmed(piece)) != no_index);
      });
      return known;
    };
    if (2 * share_of(cells, has_known_piece) > holds(separator)) return separator;
  }
  return 0;
}

/// Calls `take` with each value of a cell. A backslash keeps the separator after it, and
/// "Clothing > Hoodies" is also "Clothing".
template <class Take>
void for_each_value(std::string_view cell, char separator, const Take& take) {
  constexpr int deepest = 8;
  std::string value;
  const auto give = [&] {
    const std::string_view path = trimmed(value);
    std::size_t level = path.find(" > ");
    for (int depth = 0; depth < deepest && level != npos;
         ++depth, level = path.find(" > ", level + 1))
      take(trimmed(path.substr(0, level)));
    if (!path.empty()) take(path);
    value.clear();
  };
  for (const char c : cell) {
    if (c != separator || separator == 0) {
      value += c;
    } else if (value.ends_with('\\')) {
      value.back() = c;
    } else {
      give();
    }
  }
  give();
}

inline bool is_address(std::string_view value) {
  const std::size_t at = value.find('@');
  return value.find("://") != npos || value.starts_with("www.") || value.ends_with(".jpg") ||
         value.ends_with(".png") || (at != npos && at > 0 && value.find('.', at) != npos);
}

/// Whether a text can describe several products: it is no web or e-mail address, and no prose.
inline bool is_label(std::string_view value) {
  constexpr std::size_t longest_label = 120;
  return value.size() <= longest_label && value != ProductRows::too_long && !is_address(value);
}

}  // namespace shoprec::csv::detail
