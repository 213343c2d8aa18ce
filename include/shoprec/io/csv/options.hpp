#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace shoprec::csv {

/// How 01/02/2024 is read.
enum class DateOrder : std::uint8_t {
  detect,       ///< As the rest of the column shows; an error where it does not.
  day_first,    ///< As 1 February.
  month_first,  ///< As 2 January.
};

/// How 1,234 and 1.234 are read.
enum class DecimalMark : std::uint8_t {
  detect,  ///< As the file's other numbers show.
  point,   ///< 1.234 is a little over one.
  comma,   ///< 1,234 is a little over one.
};

/// How a log is read. A column left empty is found by its name, and "none" means that there is no
/// such column. Messages spell an option as the tool's flag: `item_column` is `--item-column`.
struct EventOptions {
  std::string session_column{};   ///< The basket: a session or an order.
  std::string user_column{};      ///< The visitor.
  std::string item_column{};      ///< The item's id, SKU or title.
  std::string time_column{};      ///< A date, with or without a time of day, or an epoch time.
  std::string kind_column{};      ///< What happened, such as "view" or "purchase".
  std::string quantity_column{};  ///< A negative quantity is a return.
  std::string status_column{};    ///< Says "cancelled" or "refunded" of an order.
  std::string value_column{};     ///< The amount of the feedback that the kind names.
  /// Columns of feedback, or kinds whose value is feedback, beside those known by name.
  std::vector<std::string> feedback_columns{};
  DateOrder date_order = DateOrder::detect;        ///< For dates that can be read in two ways.
  DecimalMark decimal_mark = DecimalMark::detect;  ///< For numbers that can be read in two ways.
  bool baskets = false;                            ///< The file has a basket a line and no header.
};

/// How a catalogue is read. Columns are named as in EventOptions.
struct ProductOptions {
  std::string id_column{};         ///< The id under which a product is recommended.
  std::string sku_column{};        ///< Another id of the product, or that of a variant.
  std::string parent_column{};     ///< The product of which a row is a variant.
  std::string title_column{};      ///< The product's name.
  std::string available_column{};  ///< Yes or no; replaces every column on stock and publication.
  std::vector<std::string> attribute_columns{};    ///< Attributes, whatever they look like.
  std::vector<std::string> ignore_columns{};       ///< Not attributes.
  DecimalMark decimal_mark = DecimalMark::detect;  ///< For numbers that can be read in two ways.
};

}  // namespace shoprec::csv
