#include "trainer.hpp"

#include <utility>

#include <shoprec/compare.hpp>
#include <shoprec/training/train.hpp>

#include "console.hpp"

namespace cli {
namespace {

shoprec::FitOptions options_of(const Train& command) {
  return {.method = command.method,
          .seed = command.seed,
          .threads = command.threads,
          .progress = show_progress};
}

}  // namespace

shoprec::Model train_model(shoprec::Shop shop, const Train& command) {
  return shoprec::train(std::move(shop.log), std::move(shop.catalogue), shop.summary,
                        options_of(command));
}

shoprec::Model train_model(const shoprec::PairRows& rows, shoprec::Catalogue catalogue,
                           const shoprec::LogSummary& summary, const Train& command) {
  return shoprec::train(rows, std::move(catalogue), summary, options_of(command));
}

shoprec::Comparison compare_methods(const shoprec::Shop& shop, const Evaluate& command) {
  return shoprec::compare_methods(
      shop, {.protocol = command.halves ? shoprec::Protocol::halves : shoprec::Protocol::strangers,
             .fit = {.seed = command.seed, .threads = command.threads, .progress = show_progress}});
}

}  // namespace cli
