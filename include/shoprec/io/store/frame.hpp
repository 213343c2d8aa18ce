#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#ifndef XXH_INLINE_ALL
#define XXH_INLINE_ALL  // No library to link.
#endif
#include <xxhash.h>

#include <shoprec/io/store/members.hpp>

namespace shoprec::store {

/// The version of the format that is written, and the newest that is read.
inline constexpr std::uint32_t format_version = 1;

/// What stands around the sections: a header before them and a checksum after.
namespace detail {

inline constexpr std::string_view magic = "\x89SHOPREC";

/// What follows the magic number.
struct Header {
  std::uint32_t version = format_version;
  std::uint32_t integer_ids = 0;
  std::uint64_t size = 0;  // Of the whole file.
};
constexpr void members(Is<Header> auto& x, const auto& take) {
  take(x.version, x.integer_ids, x.size);
}

struct SectionHead {
  std::array<char, 4> tag{};  // A section whose tag starts in lower case may be skipped.
  std::uint64_t size = 0;     // Of what follows.
};
constexpr void members(Is<SectionHead> auto& x, const auto& take) { take(x.tag, x.size); }

inline constexpr std::size_t header_size = 24;
inline constexpr std::size_t checksum_size = 8;
/// Bytes move in pieces of this size, so that a piece is summed while it is still in the cache.
inline constexpr std::size_t piece_size = std::size_t{256} * 1024;

/// XXH64 with the seed 0.
class Checksum {
 public:
  Checksum() { XXH64_reset(&state_, 0); }
  void add(const char* bytes, std::size_t size) { XXH64_update(&state_, bytes, size); }
  [[nodiscard]] std::uint64_t value() const { return XXH64_digest(&state_); }

 private:
  XXH64_state_t state_{};
};

}  // namespace detail
}  // namespace shoprec::store
