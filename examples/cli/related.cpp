#include <cstddef>
#include <string_view>
#include <vector>

#include "commands.hpp"
#include "files.hpp"
#include "lists.hpp"

namespace cli {

void run(const Related& command) {
  if (command.all != command.items.empty()) throw UsageError("related needs either items or --all");
  check_inputs({command.only, command.exclude, command.rules});
  const Recommender shop = load_model(command);
  note_unknown(shop, command.items);

  std::vector<std::string_view> items(command.items.begin(), command.items.end());
  for (shoprec::Index item = 0; command.all && item < shop.ids().size(); ++item) {
    if (shop.model().catalogue.standing[item] != shoprec::Standing::category)
      items.push_back(shop.ids()[item]);
  }
  shoprec::ListOptions options{.significant = command.significant, .reasons = command.reasons};
  options.count = command.count.value_or(options.count);
  print_lists(shop, command,
              {.layout = {"item", "related", command.reasons},
               .count = items.size(),
               .length = options.count,
               .subject = [&](std::size_t at) { return Subject{items[at]}; },
               .make = [&](std::size_t at, Buffer& buffer) -> const Answer& {
                 return shop.related(buffer, items[at], options);
               }});
}

}  // namespace cli
