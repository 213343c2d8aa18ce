#pragma once

#include <array>
#include <charconv>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

namespace shoprec {

/// A wrong value: bad input, an option out of range, a damaged file. The message names the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Thrown when the host's progress callback asks training to stop.
class Cancelled : public Error {
 public:
  Cancelled() : Error("training was cancelled") {}
};

namespace detail {

template <class Part>
void append_text(std::string& out, const Part& part) {
  if constexpr (std::is_arithmetic_v<Part> && !std::is_same_v<Part, char>) {
    std::array<char, 48> digits{};
    out.append(digits.data(),
               std::to_chars(digits.data(), digits.data() + digits.size(), part).ptr);
  } else {
    out += part;
  }
}

/// Joins texts and numbers, whatever the locale.
template <class... Parts>
std::string text(const Parts&... parts) {
  std::string out;
  (append_text(out, parts), ...);
  return out;
}

/// Takes copies, so that a hot caller need not keep its numbers in memory.
template <class... Parts>
// NOLINTNEXTLINE(performance-unnecessary-value-param)
[[noreturn, gnu::cold, gnu::noinline]] void fail(Parts... parts) {
  throw Error(text(parts...));
}

/// Throws an Error made of `parts` unless the condition holds.
template <class... Parts>
void require(bool condition, const Parts&... parts) {
  if (!condition) fail(parts...);
}

}  // namespace detail
}  // namespace shoprec
