#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

#include <shoprec/io/store/encoding.hpp>
#include <shoprec/io/store/frame.hpp>

namespace shoprec::store::detail {

/// Writes values to a stream. Without one it only counts their bytes, and looks at no record.
class Writer {
 public:
  explicit Writer(std::ostream* out = nullptr) : out_(out) {}

  template <class T>
  void write(const T& value) {
    if constexpr (Record<T>) {
      write_records(&value, 1);
    } else if constexpr (List<T>) {
      write(std::uint64_t{value.size()});
      if constexpr (Record<typename T::value_type>) {
        write_records(value.data(), value.size());
      } else {
        for (const auto& element : value) write(element);
      }
    } else {
      for_each_part(value, [this](const auto& part) { this->write(part); });
    }
  }

  template <Record T>
  void write_records(const T* records, std::size_t count) {
    constexpr std::size_t size = stored_size(T{});
    size_ += std::uint64_t{count} * size;
    for (std::size_t done = 0; out_ != nullptr && done < count; done += piece_size / size) {
      const std::size_t piece = std::min(count - done, piece_size / size);
      if (is_verbatim(T{})) {
        put(reinterpret_cast<const char*>(records + done), piece * size);
        continue;
      }
      scratch_.resize(std::max(scratch_.size(), piece * size));
      char* next = scratch_.data();
      for (std::size_t at = done; at < done + piece; ++at) encode(records[at], next);
      put(scratch_.data(), piece * size);
    }
  }

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] std::uint64_t checksum() const { return checksum_.value(); }

 private:
  void put(const char* bytes, std::size_t size) {
    checksum_.add(bytes, size);
    out_->write(bytes, static_cast<std::streamsize>(size));
  }

  std::ostream* out_;
  std::uint64_t size_ = 0;
  Checksum checksum_;
  std::vector<char> scratch_;
};

/// Writes a whole file, unchecked. A template, so that a host that only loads does not compile it.
template <Is<Model> M>
void write_model(const ItemIds<std::string>& ids, bool integer_ids, const M& model,
                 std::ostream& out) {
  const auto write_sections = [&](Writer& writer) {
    sections(ids, model, [&](const char* tag, const auto&... values) {
      Writer counter;
      (counter.write(values), ...);
      writer.write(SectionHead{{tag[0], tag[1], tag[2], tag[3]}, counter.size()});
      (writer.write(values), ...);
    });
  };
  Writer counter;
  write_sections(counter);
  Writer writer(&out);
  writer.write_records(magic.data(), magic.size());
  writer.write(Header{.integer_ids = integer_ids ? 1U : 0U,
                      .size = header_size + counter.size() + checksum_size});
  write_sections(writer);
  writer.write(writer.checksum());
  require(!out.flush().fail(), "the model could not be written to the stream");
}

}  // namespace shoprec::store::detail
