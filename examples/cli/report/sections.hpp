#pragma once

#include <string>

#include <shoprec/recommender.hpp>

#include "report/products.hpp"

/// Each function returns the HTML for one slot of page.html.
namespace report {

// summary.cpp

/// The verdict and what it rests on.
std::string headline(const shoprec::Model& model);
/// The test on held-out visits.
std::string quality(const shoprec::Model& model);
/// How much of the catalogue gets recommended.
std::string reach(const shoprec::Model& model, const Products& products);
/// The size of the log, and what was left out.
std::string what_was_read(const shoprec::Model& model);

// advice.cpp

/// What data would help most.
std::string advice(const shoprec::Model& model);

// details.cpp

/// The strongest pairs.
std::string bundles(const shoprec::Recommender<std::string>& shop);
/// The lists' entries by basis.
std::string bases(const Products& products);
/// What each signal contributes; empty where no blend was learned.
std::string signal_shares(const shoprec::Model& model);
/// The purchase rate by interval; empty without feedback.
std::string feedback(const shoprec::Model& model);
/// The rows of paper 1's table of fits.
std::string fits(const shoprec::Model& model);

}  // namespace report
