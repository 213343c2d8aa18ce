#pragma once

#include <string>

#include <nlohmann/json.hpp>

#include "console.hpp"

namespace cli {

using Json = nlohmann::ordered_json;

/// JSON on one line. A terminal gets it in ASCII, so that no character can steer it.
inline std::string json_text(const Json& json) {
  return json.dump(-1, ' ', prints_to_terminal(), Json::error_handler_t::replace);
}

}  // namespace cli
