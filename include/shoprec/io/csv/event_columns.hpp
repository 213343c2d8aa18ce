#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include <shoprec/data/kind.hpp>
#include <shoprec/io/csv/columns.hpp>
#include <shoprec/io/csv/options.hpp>
#include <shoprec/io/csv/table.hpp>

/// Who did what: the columns of a log's baskets, visitors and kinds.
namespace shoprec::csv::detail {

struct EventColumns {
  std::size_t session = no_column;
  std::size_t user = no_column;
  std::size_t kind = no_column;
  bool are_orders = false;  ///< Baskets are orders, so a row without a kind is a purchase.
};

/// Whether a word is known as a kind. kind_of() takes any other for a view.
inline bool is_event(std::string_view cell) {
  const std::string word = folded(cell);
  const auto is_feedback = [&](Role role) { return has_role(word, role); };
  return kind_of(word) != Kind::view || word.find("view") != npos || word.find("click") != npos ||
         among(word, "pv visit detail selectitem") ||
         std::ranges::any_of(std::array{Role::mouse, Role::scroll, Role::time_on_page},
                             is_feedback);
}

/// A column named "type" or "action" is the kind only if it holds words for events.
inline std::size_t choose_kind(const ColumnChooser& chooser, const std::string& asked) {
  const std::size_t column = chooser.choose(Role::kind, "kind", asked);
  if (column != no_column || !asked.empty()) return column;
  Columns columns = chooser.all(Role::maybe_kind);
  std::erase_if(columns, [&](std::size_t other) { return !chooser.mostly(other, is_event); });
  return chooser.only(chooser.likeliest(columns, Role::maybe_kind), "kind");
}

/// A cookie that every row has beats an account that few have.
inline std::size_t choose_user(const ColumnChooser& chooser, const std::string& asked) {
  if (!asked.empty()) return chooser.named(asked, "--user-column");
  Columns users = chooser.all(Role::user);
  ColumnChooser::keep_best(users,
                           [&](std::size_t column) { return chooser.is_sparse(column) ? 1U : 0U; });
  return chooser.only(chooser.likeliest(users, Role::user), "user");
}

inline std::size_t choose_order(const Table& table, const ColumnChooser& chooser,
                                const EventColumns& columns) {
  const Columns orders = chooser.likeliest(chooser.all(Role::order), Role::order);
  // Beside "Lineitem sku" and the like, a plain "Name" is the order's, unless a column says
  // "order".
  const std::size_t name = chooser.all(Role::line_item).empty() ? no_column : chooser.find("name");
  if (name != no_column && (orders.empty() || !table.key(orders[0]).starts_with("order")))
    return name;
  const std::size_t order = chooser.only(orders, "session");
  if (order == no_column || columns.user == no_column) return order;
  // In a log of clicks only purchases have an order, and they belong with their visitor's views.
  const bool is_rare = columns.kind != no_column && chooser.is_sparse(order);
  return is_rare || chooser.is_blank(order) ? no_column : order;
}

inline EventColumns choose_event_columns(Table& table, const ColumnChooser& chooser,
                                         const EventOptions& options) {
  EventColumns out;
  out.kind = choose_kind(chooser, options.kind_column);
  out.user = choose_user(chooser, options.user_column);
  out.session = chooser.choose(Role::session, "session", options.session_column);
  if (!options.session_column.empty()) {
    out.are_orders = out.session != no_column && (has_role(table.key(out.session), Role::order) ||
                                                  !chooser.all(Role::line_item).empty());
  } else if (out.session == no_column || chooser.is_blank(out.session)) {
    const std::size_t order = choose_order(table, chooser, out);
    out.are_orders = order != no_column;
    if (out.are_orders) out.session = order;
  }
  // People's names and e-mail addresses are read only where nothing else makes baskets.
  if (out.session == no_column && out.user == no_column && options.user_column.empty())
    out.user = chooser.choose(Role::person, "user", {});
  if (out.session == no_column && out.user == no_column) {
    table.refuse(
        "no column is named like a session, an order or a user (session, order_id, "
        "user_id); name one with --session-column or --user-column");
  }
  chooser.refuse_rounded_ids(table.use("session", out.session));
  chooser.refuse_rounded_ids(table.use("user", out.user));
  table.use("kind", out.kind);
  return out;
}

/// What shops write for a buyer without an account.
inline bool is_guest(std::string_view user) {
  return user.size() < 10 && among(user, "0 0.0 -1 guest Guest GUEST anonymous Anonymous");
}

}  // namespace shoprec::csv::detail
