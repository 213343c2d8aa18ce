#pragma once

#include <cstddef>
#include <cstdint>
#include <sstream>
#include <streambuf>
#include <string>
#include <utility>

#include <shoprec/io/store.hpp>

/// Model files as strings, taken apart as docs/model-format.md says and not by the reader.
namespace store_test {

template <class Id>
std::string bytes_of(const shoprec::Recommender<Id>& shop) {
  std::ostringstream out;
  shoprec::store::save(shop, out);
  return std::move(out).str();
}

template <class Id = std::string>
shoprec::Recommender<Id> from_bytes(const std::string& bytes) {
  std::istringstream in(bytes);
  return shoprec::store::load<Id>(in);
}

/// Like a pipe, it cannot seek, and so does not tell its size.
class Pipe : public std::streambuf {
 public:
  explicit Pipe(std::string bytes) : bytes_(std::move(bytes)) {
    setg(bytes_.data(), bytes_.data(), bytes_.data() + bytes_.size());
  }

 private:
  std::string bytes_;
};

inline std::string little_endian(std::uint64_t number, std::size_t size = 8) {
  std::string bytes;
  for (; bytes.size() < size; number >>= 8U) bytes += static_cast<char>(number & 0xffU);
  return bytes;
}

/// Mends the size and the checksum of a file of at least 32 bytes.
inline std::string sealed(std::string bytes) {
  bytes.replace(16, 8, little_endian(bytes.size()));
  bytes.resize(bytes.size() - 8);
  return bytes + little_endian(XXH64(bytes.data(), bytes.size(), 0));
}

}  // namespace store_test
