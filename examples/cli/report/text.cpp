#include "report/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>

#include <nlohmann/json.hpp>

namespace report {

std::string json_string(std::string_view text) {
  using nlohmann::json;
  std::string out;
  for (const char c : json(text).dump(-1, ' ', false, json::error_handler_t::replace)) {
    out += c == '<' ? std::string_view("\\u003c") : std::string_view(&c, 1);
  }
  return out;
}

std::string escaped(std::string_view text) {
  std::string out;
  // The round trip puts U+FFFD for bytes that are not UTF-8, as in the embedded data.
  for (const char c : nlohmann::json::parse(json_string(text)).get<std::string>()) {
    if (std::string_view("&<>\"'").find(c) != std::string_view::npos) {
      out += joined("&#", std::to_string(c), ';');
    } else {
      out += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
  }
  return out;
}

std::string spaced(std::string name) {
  std::ranges::replace(name, '_', ' ');
  return name;
}

std::string number(double value, int digits) {
  std::array<char, 32> text{};
  char* const first = text.data();
  return {first,
          std::to_chars(first, first + text.size(), value, std::chars_format::general, digits).ptr};
}

std::string whole(std::uint64_t value) {
  std::string text = std::to_string(value);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
  return text;
}

std::string rounded(double value) {
  if (value >= 10 && value < 1e15) return whole(static_cast<std::uint64_t>(std::round(value)));
  return number(value, 2);
}

std::string percent(double share) {
  if (share > 0 && share < 0.001) return "under 0.1%";
  if (share < 1 && share >= 0.995) return "over 99%";
  return rounded(100 * share) + '%';
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return joined(whole(count), ' ', noun, count == 1 ? "" : "s");
}

}  // namespace report
