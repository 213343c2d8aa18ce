#include "lists.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <shoprec/core/id_table.hpp>
#include <shoprec/core/workers.hpp>
#include <shoprec/io/csv/lists.hpp>
#include <shoprec/io/store.hpp>

#include "console.hpp"
#include "table.hpp"

namespace cli {
namespace {

/// Lists as a terminal shows them.
class ListTable {
 public:
  ListTable(const Recommender& shop, const ListLayout& layout)
      : shop_(&shop),
        layout_(&layout),
        titles_(!shop.model().catalogue.titles.rows.values.empty()),
        table_(titles_ ? "<><<><<<" : "<><><<<",
               row({layout.subject, "rank", layout.entry, "title", "score", "basis"}, "reason",
                   "user")) {}

  void add(Subject subject, const Answer& list) {
    if (layout_->subject == "item" && !shop_->title(subject.name).empty() && !list.empty())
      table_.add({std::string(subject.name) + ": " + std::string(shop_->title(subject.name))});
    std::size_t rank = 0;
    for (const auto& entry : list) {
      table_.add(row({std::string(subject.name), std::to_string(++rank), entry.item,
                      std::string(shop_->title(entry.item)), fixed(entry.score, 4),
                      std::string(name_of(entry.basis))},
                     entry.reason ? in_words(*entry.reason) : "", subject.user));
    }
  }

  void flush() { table_.flush(); }

 private:
  [[nodiscard]] Table::Row row(Table::Row cells, std::string reason, std::string_view user) const {
    if (!titles_) cells.erase(cells.begin() + 3);
    if (layout_->users) cells.emplace_back(user);
    if (layout_->reasons) cells.push_back(std::move(reason));
    return cells;
  }

  const Recommender* shop_;
  const ListLayout* layout_;
  bool titles_;
  Table table_;
};

/// Some lists in a row, which one thread makes: as text, or for a table as they are.
struct alignas(128) Piece {
  std::string text;
  std::vector<Answer> answers;
};

struct alignas(128) Scratch {
  Buffer buffer;
};

}  // namespace

Recommender load_model(const std::string& path) { return shoprec::store::load_as_text(path); }

Recommender load_model(const Query& query) {
  const Recommender shop = load_model(query.model);
  shoprec::Rules<std::string> rules{.where = query.where, .caps = query.caps};
  if (!query.only.empty()) rules.only = read_items(shop, query.only);
  if (!query.exclude.empty()) rules.exclude = read_items(shop, query.exclude);
  if (!query.rules.empty()) {
    std::vector<std::string> named;
    for (const auto& [item, related, pin] : shoprec::csv::read_rules(query.rules)) {
      (pin ? rules.pins : rules.blocks).emplace_back(item, related);
      named.insert(named.end(), {item, related});
    }
    note_unknown(shop, named, query.rules);
  }
  return shop.with(std::move(rules));
}

void note_unknown(const Recommender& shop, const std::vector<std::string>& ids,
                  const std::string& file) {
  shoprec::IdTable<std::string> seen;
  std::vector<std::string> unknown;
  for (const std::string& id : ids) {
    if (!shop.knows(id) && seen.intern(id) == unknown.size()) unknown.push_back(id);
  }
  note_unknown(unknown, file.empty() ? "" : " in " + file);
}

std::vector<std::string> read_items(const Recommender& shop, const std::string& file) {
  std::vector<std::string> items = shoprec::csv::read_items(file);
  note_unknown(shop, items, file);
  return items;
}

void print_lists(const Recommender& shop, const Query& query, const Lists& lists) {
  constexpr std::size_t rows_in_piece = 1024;
  shoprec::Workers workers({.threads = query.threads});
  const std::size_t longest = std::min(lists.length, shop.ids().size());
  const std::size_t grain = rows_in_piece / std::clamp<std::size_t>(longest, 4, rows_in_piece);
  std::vector<Piece> pieces(workers.size() == 1 ? 1 : 16 * workers.size());
  std::vector<Scratch> scratch(workers.size());
  std::optional<ListTable> table;
  if (!query.json && (query.table || prints_to_terminal())) table.emplace(shop, lists.layout);
  if (!query.json && !table) print(csv_header(lists.layout));
  const auto append = query.json ? append_json : append_csv;

  for (std::size_t first = 0; first < lists.count; first += grain * pieces.size()) {
    const std::size_t batch = std::min(grain * pieces.size(), lists.count - first);
    workers.for_each("", batch, grain, [&](std::size_t begin, std::size_t end, std::size_t worker) {
      Piece& piece = pieces[begin / grain];
      for (std::size_t at = first + begin; at < first + end; ++at) {
        const Answer& list = lists.make(at, scratch[worker].buffer);
        if (table) {
          piece.answers.push_back(list);
        } else {
          append(piece.text, lists.layout, lists.subject(at), list);
        }
      }
    });
    std::size_t at = first;
    for (Piece& piece : pieces) {
      print(piece.text);
      piece.text.clear();
      for (const Answer& list : std::exchange(piece.answers, {}))
        table->add(lists.subject(at++), list);
    }
    if (table) table->flush();
  }
}

}  // namespace cli
