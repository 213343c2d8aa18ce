#pragma once

#include <shoprec/data/shop.hpp>
#include <shoprec/ranking/model.hpp>
#include <shoprec/repeat_buying/pair_rows.hpp>
#include <shoprec/training/comparison.hpp>

#include "commands.hpp"

/// Every call into the library's trainer, which is slow to compile and so is compiled once.
namespace cli {

shoprec::Model train_model(shoprec::Shop shop, const Train& command);
shoprec::Model train_model(const shoprec::PairRows& rows, shoprec::Catalogue catalogue,
                           const shoprec::LogSummary& summary, const Train& command);
shoprec::Comparison compare_methods(const shoprec::Shop& shop, const Evaluate& command);

}  // namespace cli
