// Trains straight from a shop's tables, and writes each product's list to the table
// shoprec_related. Usage: example_sqlite [DATABASE]. Without one, it uses the sample below.
#include <array>
#include <iostream>
#include <string_view>
#include <utility>

#include <shoprec/shoprec.hpp>

#include "database.hpp"

constexpr const char* sample = R"(
  CREATE TABLE products(sku TEXT PRIMARY KEY, name TEXT, category TEXT, stock INTEGER);
  CREATE TABLE orders(id INTEGER PRIMARY KEY, placed TEXT);
  CREATE TABLE order_lines(order_id INTEGER, sku TEXT);
  INSERT INTO products VALUES ('MUG', 'Red mug', 'china', 9), ('CUP', 'Blue cup', 'glass', 2),
    ('EARL''S TEA', 'Black tea', NULL, 5), ('JAM', NULL, 'food', 0);
  INSERT INTO orders VALUES (1, '2024-05-01'), (2, '2024-05-02'), (3, '2024-05-03');
  INSERT INTO order_lines VALUES (1, 'MUG'), (1, 'EARL''S TEA'), (2, 'MUG'), (2, 'EARL''S TEA'),
    (2, 'JAM'), (3, 'CUP');
)";

struct OrderLine {
  std::string_view session, item;
  double time;
};

struct Article {
  std::string_view item, title;
  std::array<std::pair<std::string_view, std::string_view>, 1> attributes;
  bool available;
};

shoprec::Recommender<> train(const Database& database) {
  Cursor<OrderLine> lines{
      {database, "SELECT id, sku, julianday(placed) FROM orders JOIN order_lines ON id = order_id"},
      [](const Statement& row) { return OrderLine{row.text(0), row.text(1), row.number(2)}; }};
  Cursor<Article> articles{
      {database, "SELECT sku, name, category, stock FROM products"}, [](const Statement& row) {
        return Article{row.text(0), row.text(1), {{{"category", row.text(2)}}}, row.number(3) > 0};
      }};
  return shoprec::fit(lines, articles);
}

// In one transaction, so that readers see the old lists or the new ones.
void write_lists(const shoprec::Recommender<>& shop, const Database& database) {
  database.run(R"(
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS shoprec_related(
      sku TEXT, rank INTEGER, related TEXT, score REAL, basis TEXT, PRIMARY KEY (sku, rank));
    DELETE FROM shoprec_related)");
  Statement insert(database, "INSERT INTO shoprec_related VALUES (?, ?, ?, ?, ?)");
  shoprec::Buffer buffer;
  for (Statement products(database, "SELECT sku FROM products"); products.step();) {
    int rank = 0;
    for (const auto& entry : shop.related(buffer, products.text(0)))
      insert.run(products.text(0), ++rank, entry.item, entry.score, name_of(entry.basis));
  }
  database.run("COMMIT");
}

int main(int argc, char** argv) try {
  const Database database(argc > 1 ? argv[1] : ":memory:");
  if (argc == 1) database.run(sample);
  write_lists(train(database), database);
  Statement rows(database,
                 "SELECT sku, rank, related FROM shoprec_related JOIN products USING (sku) "
                 "WHERE stock > 0 ORDER BY 1, 2 LIMIT 10");
  while (rows.step())
    std::cout << rows.text(0) << ' ' << rows.text(1) << ' ' << rows.text(2) << '\n';
} catch (const std::exception& error) {
  std::cerr << "example_sqlite: " << error.what() << '\n';
  return 1;
}
