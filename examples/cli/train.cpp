#include <string>
#include <utility>

#include <shoprec/io/store.hpp>
#include <shoprec/recommender.hpp>

#include "commands.hpp"
#include "console.hpp"
#include "files.hpp"
#include "shop_files.hpp"
#include "summary.hpp"
#include "trainer.hpp"

namespace cli {
namespace {

shoprec::Recommender<std::string> trained(const Train& command) {
  if (command.pairs) {
    auto [ids, rows, catalogue, summary] = read_pairs(command.shop);
    return {std::move(ids), train_model(rows, std::move(catalogue), summary, command)};
  }
  auto [ids, shop] = read_shop(command.shop);
  return {std::move(ids), train_model(std::move(shop), command)};
}

}  // namespace

void run(const Train& command) {
  if (!command.pairs && command.shop.events.size() > 1)
    throw UsageError("train takes one log; several files are for --pairs");
  if (command.pairs && command.method == shoprec::Method::factors)
    throw UsageError("--method factors needs a log, not --pairs");
  check_files(paths_of(command.shop), command.output);

  const auto shop = trained(command);
  note(quality_lines(shop.model()));
  shoprec::store::save(shop, command.output);
  note("Wrote " + command.output + ", by the method " + std::string(name_of(shop.model().method)));
}

}  // namespace cli
