#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <shoprec/core/execution.hpp>
#include <shoprec/factorization/factor_options.hpp>
#include <shoprec/factorization/losses.hpp>
#include <shoprec/ranking/basis.hpp>
#include <shoprec/repeat_buying/outlier_rules.hpp>
#include <shoprec/repeat_buying/repeat_buying_model.hpp>

namespace shoprec {

/// How a model is trained. The defaults need no tuning.
struct FitOptions {
  Method method = Method::automatic;  ///< How it will rank.
  std::uint64_t seed = 0;             ///< One seed gives one model, at any thread count.
  std::vector<std::string> kinds{};   ///< Only events of these kinds; see LogOptions.
  std::optional<double> since{};      ///< Only events from this time on; see LogOptions.

  std::size_t threads = 0;      ///< See Execution.
  AnyExecutor executor{};       ///< See Execution.
  ProgressCallback progress{};  ///< See Execution.

  RepeatBuyingOptions repeat_buying{};  ///< Paper 1's settings.
  AnyOutlierRule outlier_rule{};        ///< The host's own, in place of `repeat_buying.rule`.
  /// Paper 2's settings, but for the seed. Without them, they are chosen by the size of the log.
  std::optional<FactorOptions> factors{};
  AnyLoss loss{};                              ///< What the factors minimize.
  std::vector<std::string> without_signals{};  ///< Signals that the blend goes without, by name.
};

}  // namespace shoprec
