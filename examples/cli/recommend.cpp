#include <cstddef>
#include <string>
#include <vector>

#include "commands.hpp"
#include "files.hpp"
#include "lists.hpp"
#include "visits.hpp"

namespace cli {

void run(const Recommend& command) {
  if (command.sessions.empty() == command.items.empty())
    throw UsageError("recommend needs either items or --sessions");
  check_inputs({command.sessions, command.rank, command.only, command.exclude, command.rules});
  const Recommender shop = load_model(command);
  const Visits visits = command.sessions.empty() ? Visits(shop, command.items)
                                                 : Visits(shop, command.sessions, command.options);
  const bool ranks = !command.rank.empty();
  const std::vector<std::string> supplied =
      ranks ? read_items(shop, command.rank) : std::vector<std::string>();

  shoprec::ListOptions options{.significant = command.significant,
                               .include_seen = command.include_seen || ranks,
                               .reasons = command.reasons};
  options.count = command.count.value_or(ranks ? supplied.size() : options.count);
  const auto make = [&](std::size_t visit, Buffer& buffer) -> const Answer& {
    thread_local std::vector<shoprec::csv::Event> seen;
    thread_local Answer ranked;
    visits.fill(visit, seen);
    if (!ranks) return shop.recommend(buffer, seen, options);
    return ranked = shop.rank(seen, supplied, options);
  };
  print_lists(shop, command,
              {.layout = {"session", "item", command.reasons, visits.share_names()},
               .count = visits.size(),
               .length = options.count,
               .subject = [&](std::size_t visit) { return visits.subject(visit); },
               .make = make});
}

}  // namespace cli
