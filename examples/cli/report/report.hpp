#pragma once

#include <string>

#include <shoprec/recommender.hpp>

/// One self-contained HTML page, in UTF-8, that shows a model to the shop's owner.
std::string report_page(const shoprec::Recommender<std::string>& shop);
