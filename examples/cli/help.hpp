#pragma once

/// What `--help` prints below the options.
namespace cli::examples {

inline constexpr const char* tool = R"(Examples:
  shoprec train orders_export.csv --items products_export.csv -o shop.model
  shoprec related shop.model MUG-01 -k 5
  shoprec recommend shop.model MUG-01 TEA-07
  shoprec train --help

Exit 1 is bad input, and exit 2 is a bad command line.)";

inline constexpr const char* train = R"(Examples:
  shoprec train orders_export.csv --items products_export.csv -o shop.model
  shoprec train events.csv --kinds purchase --since 2024-01-01 -o bought.model
  zcat clicks.csv.gz | shoprec train - --session-column visit -o shop.model
  shoprec train --pairs part-*.csv -o shop.model)";

inline constexpr const char* add = R"(Example:
  shoprec add shop.model --items new_products.csv -o shop.model)";

inline constexpr const char* related = R"(Examples:
  shoprec related shop.model MUG-01 -k 5 --reasons
  shoprec related shop.model --all --significant > bought_together.csv
  shoprec related shop.model MUG-01 --where 'price<=20' --at-most brand=2
  shoprec related shop.model -- -ID-WITH-A-DASH)";

inline constexpr const char* recommend = R"(Examples:
  shoprec recommend shop.model MUG-01 TEA-07 --only in_stock.csv
  shoprec recommend shop.model --sessions today.csv --json
  shoprec recommend shop.model MUG-01 --rank search_results.csv)";

inline constexpr const char* inspect = R"(Examples:
  shoprec inspect shop.model
  shoprec inspect shop.model MUG-01 --json)";

inline constexpr const char* evaluate = R"(Examples:
  shoprec evaluate events.csv --items products.csv
  shoprec evaluate events.csv --items products.csv --protocol halves --json)";

inline constexpr const char* report = R"(Example:
  shoprec report shop.model -o report.html)";

inline constexpr const char* simulate = R"(Examples:
  shoprec simulate -o demo
  shoprec simulate -o large --events 5000000 --products 50000 --seed 2)";

}  // namespace cli::examples
