#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string_view>
#include <system_error>

#include <shoprec/io/csv/cells.hpp>
#include <shoprec/io/csv/options.hpp>

/// Numbers as people write them: 1,234.5 and 1.234,5 and 1 234,5, with a currency or a unit.
namespace shoprec::csv::detail {

/// A finite number as programs write it, and nothing else.
inline std::optional<double> exact_number(std::string_view cell) {
  double value = 0;
  const char* const begin = cell.data();
  const char* const end = begin + cell.size();
  const auto [stop, error] = std::from_chars(begin, end, value);
  if (error != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

/// A cell cut round its digits.
struct Amount {
  std::string_view before{};
  std::string_view digits{};
  std::string_view after{};
  bool negative = false;
};

inline Amount amount_of(std::string_view cell) {
  std::size_t first = cell.find_first_of("0123456789");
  if (first == npos) return {};
  if (first == 1 && (cell[0] == '.' || cell[0] == ',')) first = 0;
  const std::size_t end = cell.find_last_of("0123456789") + 1;
  Amount amount{trimmed(cell.substr(0, first)), cell.substr(first, end - first),
                trimmed(cell.substr(end))};
  for (const std::string_view sign : {"-", "\xe2\x88\x92", "+"}) {
    const bool leads = amount.before.starts_with(sign);
    if (!leads && !amount.before.ends_with(sign)) continue;
    amount.negative = sign != "+";
    amount.before =
        amount.before.substr(leads ? sign.size() : 0, amount.before.size() - sign.size());
  }
  // Accounts write (12) or 12-. But 12,- is a round price.
  if ((amount.before == "(" && amount.after == ")") ||
      (amount.before.empty() && amount.after == "-"))
    return {.digits = amount.digits, .negative = true};
  return amount;
}

/// The decimal mark that these digits prove. 1,234 and 1234 prove none.
inline DecimalMark mark_shown(std::string_view digits) {
  const std::size_t last = digits.find_last_of(".,");
  if (last == npos) return DecimalMark::detect;
  const bool point = digits[last] == '.';
  if (digits.find(digits[last]) != last) return point ? DecimalMark::comma : DecimalMark::point;
  const bool could_group = digits.size() - last == 4 && last >= 1 && last <= 3 && digits[0] != '0';
  if (could_group) return DecimalMark::detect;
  return point ? DecimalMark::point : DecimalMark::comma;
}

inline bool is_ambiguous(std::string_view digits) {
  return digits.find_first_of(".,") != npos && mark_shown(digits) == DecimalMark::detect;
}

/// `mark` decides where the digits do not; without one, the point is the decimal mark.
inline std::optional<double> value_of(const Amount& amount, DecimalMark mark) {
  const DecimalMark shown = mark_shown(amount.digits);
  const char decimal =
      (shown == DecimalMark::detect ? mark : shown) == DecimalMark::comma ? ',' : '.';
  std::array<char, 64> plain{};
  if (amount.digits.size() > plain.size()) return std::nullopt;
  std::size_t size = 0;
  for (std::string_view rest = amount.digits; !rest.empty();) {
    std::size_t gap = 0;
    for (const std::string_view group :
         {decimal == '.' ? "," : ".", " ", "'", "\xc2\xa0", "\xe2\x80\xaf"}) {
      if (rest.starts_with(group)) gap = group.size();
    }
    if (gap == 0) plain[size++] = rest[0] == decimal ? '.' : rest[0];
    rest.remove_prefix(std::max<std::size_t>(gap, 1));
    if (gap > 0 && std::min(rest.find_first_not_of("0123456789"), rest.size()) != 3)
      return std::nullopt;
  }
  const std::optional<double> value = exact_number({plain.data(), size});
  return value && amount.negative ? -*value : value;
}

/// A number with no word before it. A unit may follow.
inline std::optional<double> number_of(std::string_view cell, DecimalMark mark) {
  if (all_digits(cell)) return exact_number(cell);
  const Amount amount = amount_of(cell);
  return amount.before.empty() ? value_of(amount, mark) : std::nullopt;
}

inline bool is_not_finite(std::string_view cell) {
  return is_nan(cell) || (cell.size() < 10 && among(folded(cell), "inf infinity"));
}

/// Also NaN, which makes a column no less one of numbers.
inline bool is_number(std::string_view cell) {
  return is_not_finite(cell) || number_of(cell, DecimalMark::detect);
}

/// Gathers what the numbers of a column show of their decimal mark.
struct MarkEvidence {
  DecimalMark shown = DecimalMark::detect;
  bool needed = false;

  void add(std::string_view digits) {
    if (shown == DecimalMark::detect) shown = mark_shown(digits);
    needed = needed || is_ambiguous(digits);
  }
};

}  // namespace shoprec::csv::detail
