#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <istream>
#include <string_view>
#include <vector>

#include <shoprec/io/store/encoding.hpp>
#include <shoprec/io/store/frame.hpp>

namespace shoprec::store::detail {

/// The bytes of one model in a stream, between its header and its checksum.
class Input {
 public:
  /// Reads the header. Throws for a foreign or a newer file, and for one that is seen to be cut.
  explicit Input(std::istream& in) : in_(&in) {
    require(!in.fail(), "the stream cannot be read");
    std::array<char, header_size> bytes{};
    const std::size_t got = get(bytes.data(), bytes.size());
    require(got > 0, "the file is empty, not a shoprec model");
    require(magic.starts_with(std::string_view(bytes.data(), std::min(got, magic.size()))),
            "the file is not a shoprec model");
    require(got == header_size, "the model is cut short within its header");
    const char* next = bytes.data() + magic.size();
    decode(next, header_);
    if (header_.version > format_version) {
      fail("the model is from a newer shoprec: its format has version ", header_.version,
           ", and this one reads up to version ", format_version);
    }
    require(header_.version > 0 && header_.integer_ids <= 1 &&
                header_.size >= header_size + checksum_size,
            "the model is damaged: its header is not valid");
    measure();
  }

  [[nodiscard]] const Header& header() const { return header_; }
  /// The bytes before the checksum that the header promises, and that are not yet read.
  [[nodiscard]] std::uint64_t left() const { return header_.size - checksum_size - position_; }
  /// Whether those bytes are known to be there. A pipe does not tell.
  [[nodiscard]] bool is_measured() const { return measured_; }

  /// At most left().
  [[gnu::noinline]] void read(char* bytes, std::size_t size) {
    if (get(bytes, size) < size) fail_cut(position_);
  }

  /// The next bytes, at most left() and piece_size, valid until the next call.
  [[gnu::noinline]] const char* borrow(std::size_t size) {
    scratch_.resize(std::max(scratch_.size(), size));
    read(scratch_.data(), size);
    return scratch_.data();
  }

  /// At most left().
  void skip(std::uint64_t size) {
    for (; size > piece_size; size -= piece_size) borrow(piece_size);
    borrow(static_cast<std::size_t>(size));
  }

  /// Reads to the end of the model. Throws unless it is all there, as it was written.
  void finish() {
    skip(left());
    const std::uint64_t found = checksum_.value();
    const char* bytes = borrow(checksum_size);
    std::uint64_t stored = 0;
    decode(bytes, stored);
    require(stored == found, "the model is damaged: its checksum does not match");
  }

 private:
  std::size_t get(char* bytes, std::size_t size) {
    const auto got =
        static_cast<std::size_t>(in_->read(bytes, static_cast<std::streamsize>(size)).gcount());
    require(!in_->bad(), "the file cannot be read");
    checksum_.add(bytes, got);
    position_ += got;
    return got;
  }

  void measure() {
    std::streambuf& buffer = *in_->rdbuf();
    const std::streamoff here = buffer.pubseekoff(0, std::ios::cur, std::ios::in);
    const std::streamoff end =
        here < 0 ? -1 : std::streamoff(buffer.pubseekoff(0, std::ios::end, std::ios::in));
    if (end < 0) return;
    buffer.pubseekoff(here, std::ios::beg, std::ios::in);
    measured_ = end >= here;
    const std::uint64_t size = position_ + static_cast<std::uint64_t>(end - here);
    if (measured_ && size < header_.size) fail_cut(size);
  }

  [[noreturn]] void fail_cut(std::uint64_t size) const {
    fail("the model is cut short: it has ", size, " of its ", header_.size, " bytes");
  }

  std::istream* in_;
  Header header_;
  std::uint64_t position_ = 0;
  bool measured_ = false;
  Checksum checksum_;
  std::vector<char> scratch_;
};

}  // namespace shoprec::store::detail
