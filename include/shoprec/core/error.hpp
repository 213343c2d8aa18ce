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

/// Thrown when a factorization's numbers stop being finite. A lower learning rate may mend it.
class Diverged : public Error {
 public:
  using Error::Error;
};

namespace detail {

// Texts are for messages, so they are compiled once and kept out of their callers.
[[gnu::noinline]] inline void append_text(std::string& out, std::string_view part) { out += part; }
[[gnu::noinline]] inline void append_text(std::string& out, const char* part) { out += part; }
inline void append_text(std::string& out, char part) { out += part; }

template <class Number>
  requires std::is_arithmetic_v<Number>
[[gnu::noinline]] void append_text(std::string& out, Number number) {
  std::array<char, 48> digits{};
  out.append(digits.data(),
             std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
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

/// The same with a fixed cause, compiled once for causes of every length.
inline void require(bool condition, const char* cause) {
  if (!condition) fail(cause);
}

}  // namespace detail
}  // namespace shoprec
