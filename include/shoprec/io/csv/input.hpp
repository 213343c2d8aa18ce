#pragma once

#include <iconv.h>

#include <cerrno>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <istream>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>
#include <type_traits>
#include <utility>
#include <vector>

#include <shoprec/io/csv/cells.hpp>
#include <shoprec/io/csv/output.hpp>

namespace shoprec::csv {

/// Where a table comes from. A path or a stream converts to it.
class Input {
 public:
  /// Opens a file, or standard input for "-". Throws an Error if it cannot.
  template <std::convertible_to<std::filesystem::path> Path>
  Input(const Path& path)  // NOLINT(google-explicit-constructor)
      : name_(std::filesystem::path(path).string()) {
    if (name_ == "-") {
      name_ = "standard input";
      file_ = File(stdin, [](std::FILE*) { return 0; });
    } else {
      file_.reset(std::fopen(name_.c_str(), "rb"));
      if (!file_) fail_with_errno();
    }
  }

  /// Borrows a stream, which must outlive the reading. Messages call it `name`.
  Input(std::istream& stream, std::string name = "stream")  // NOLINT(google-explicit-constructor)
      : name_(std::move(name)), stream_(&stream) {
    detail::require(!stream.fail(), printable(name_), ": cannot be read");
  }

  /// What messages call it.
  [[nodiscard]] const std::string& name() const { return name_; }

  /// Reads up to `size` bytes and says how many; fewer only at the end.
  std::size_t read(char* bytes, std::size_t size) {
    if (stream_ != nullptr) {
      stream_->read(bytes, static_cast<std::streamsize>(size));
      detail::require(!stream_->bad(), printable(name_), ": cannot be read");
      return static_cast<std::size_t>(stream_->gcount());
    }
    const std::size_t count = std::fread(bytes, 1, size, file_.get());
    if (std::ferror(file_.get()) != 0) fail_with_errno();
    return count;
  }

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  [[noreturn]] void fail_with_errno() const {
    const std::string cause = std::generic_category().message(errno);
    detail::fail(printable(name_), ": cannot be read: ", cause);
  }

  std::string name_;
  File file_{nullptr, [](std::FILE* file) { return std::fclose(file); }};
  std::istream* stream_ = nullptr;
};

namespace detail {

/// An input in blocks of whole UTF-8 characters.
class TextBlocks {
 public:
  explicit TextBlocks(Input input) : input_(std::move(input)) {}

  /// Valid until the next call. It stops short of the first byte that is not UTF-8.
  std::string_view next() {
    std::memmove(bytes_.data(), bytes_.data() + given_, held_);
    const std::size_t size = held_ + input_.read(bytes_.data() + held_, block_bytes - held_);
    given_ = valid_bytes(size);
    held_ = size - given_;
    // A block may end within a character, whose bytes then wait for the next.
    invalid_ = held_ > (size < block_bytes ? 0 : 3);
    ended_ = size < block_bytes || invalid_;
    return {bytes_.data(), given_};
  }

  [[nodiscard]] bool ended() const { return ended_; }
  [[nodiscard]] bool invalid() const { return invalid_; }

 private:
  static constexpr std::size_t block_bytes = std::size_t{1} << 16U;

  std::size_t valid_bytes(std::size_t size) {
    if (is_ascii(size)) return size;
    const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> decoder(open_decoder(),
                                                                                    iconv_close);
    decoded_.resize(2 * block_bytes);
    char* from = bytes_.data();
    char* to = decoded_.data();
    std::size_t left = size;
    std::size_t room = decoded_.size();
    iconv(decoder.get(), &from, &left, &to, &room);
    return size - left;
  }

  /// In runs of a constant size, for which the compiler uses vectors. The last may pass `size`.
  [[nodiscard]] bool is_ascii(std::size_t size) const {
    constexpr std::size_t run = 512;
    unsigned char bits = 0;
    for (std::size_t start = 0; start < size; start += run) {
      for (std::size_t at = 0; at < run; ++at)
        bits |= static_cast<unsigned char>(bytes_[start + at]);
    }
    return bits < 0x80;
  }

  static iconv_t open_decoder() {
    iconv_t decoder = iconv_open("UTF-16LE", "UTF-8");
    require(reinterpret_cast<std::intptr_t>(decoder) != -1, "iconv cannot decode UTF-8");
    return decoder;
  }

  Input input_;
  std::vector<char> bytes_ = std::vector<char>(block_bytes);
  std::vector<char> decoded_;
  std::size_t given_ = 0;
  std::size_t held_ = 0;
  bool ended_ = false;
  bool invalid_ = false;
};

}  // namespace detail
}  // namespace shoprec::csv
