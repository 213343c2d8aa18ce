#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <shoprec/ranking/model.hpp>

/// A model in words, for `train` and `inspect`.
namespace cli {

/// How many items have this standing.
std::size_t count_of(const shoprec::Catalogue& catalogue, shoprec::Standing standing);

/// What was kept and what was left out, and how much of it may be recommended.
std::vector<std::string> summary_lines(const shoprec::LogSummary& summary,
                                       const shoprec::Catalogue& catalogue);

/// The held-out quality beside that of bestsellers. Only the blend measures it.
std::vector<std::string> quality_lines(const shoprec::Model& model);

}  // namespace cli
