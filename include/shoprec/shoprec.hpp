#pragma once

/// @file
/// Training, answering and both papers' components. Model files and CSV are under <shoprec/io/>.

#include <shoprec/add_products.hpp>
#include <shoprec/factorization/content_boosted_mf.hpp>
#include <shoprec/fit.hpp>
#include <shoprec/live_recommender.hpp>
#include <shoprec/recommender.hpp>
#include <shoprec/repeat_buying/co_occurrence_counter.hpp>
#include <shoprec/repeat_buying/inspect_fits.hpp>
#include <shoprec/stats/chi_square_fit.hpp>
#include <shoprec/stats/log_series.hpp>
