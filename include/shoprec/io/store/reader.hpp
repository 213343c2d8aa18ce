#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <istream>
#include <string>
#include <string_view>

#include <shoprec/io/store/check.hpp>
#include <shoprec/io/store/encoding.hpp>
#include <shoprec/io/store/input.hpp>

namespace shoprec::store::detail {

/// Reads values from the next `size` bytes of an input, and no further.
class Reader {
 public:
  Reader(Input& input, std::uint64_t size) : input_(&input), left_(size) {
    require(size <= input.left(), "a section is longer than the file");
  }

  template <class T>
  void read(T& value) {
    if constexpr (Record<T>) {
      constexpr std::size_t size = stored_size(T{});
      claim(1, size);
      const char* bytes = input_->borrow(size);
      decode(bytes, value);
    } else if constexpr (List<T>) {
      std::uint64_t count = 0;
      read(count);
      value.clear();
      if constexpr (Record<typename T::value_type>) {
        read_records(count, value);
      } else {
        for (; count > 0; --count) read(value.emplace_back());
      }
    } else {
      for_each_part(value, [this](auto& part) { this->read(part); });
    }
  }

  [[nodiscard]] std::uint64_t left() const { return left_; }

 private:
  void claim(std::uint64_t count, std::size_t size) {
    require(count <= left_ / size, "a section ends too soon");
    left_ -= count * size;
  }

  /// Where the input's size is only a promise, the list grows as its bytes arrive.
  template <class Records>
  void read_records(std::uint64_t count, Records& list) {
    using T = typename Records::value_type;
    constexpr std::size_t size = stored_size(T{});
    claim(count, size);
    if (input_->is_measured()) list.reserve(static_cast<std::size_t>(count));
    while (list.size() < count) {
      const auto piece =
          static_cast<std::size_t>(std::min<std::uint64_t>(count - list.size(), piece_size / size));
      list.resize(list.size() + piece);
      T* const records = list.data() + list.size() - piece;
      if (is_verbatim(T{})) {
        input_->read(reinterpret_cast<char*>(records), piece * size);
      } else {
        const char* bytes = input_->borrow(piece * size);
        for (std::size_t at = 0; at < piece; ++at) decode(bytes, records[at]);
      }
    }
  }

  Input* input_;
  std::uint64_t left_;
};

/// All that a file holds.
struct Contents {
  bool integer_ids = false;
  ItemIds<std::string> ids{};  // Integers are in decimal.
  Model model{};
};

/// Returns false at a section that is required and unknown.
inline bool read_sections(Input& input, Contents& contents) {
  std::uint64_t unread = 0;  // A bit for each section.
  sections(contents.ids, contents.model, [&](const auto&...) { unread = unread << 1U | 1U; });
  while (input.left() > 0) {
    SectionHead head;
    Reader(input, input.left()).read(head);
    Reader reader(input, head.size);
    bool known = false;
    std::uint64_t bit = 1;
    sections(contents.ids, contents.model, [&](const char* tag, auto&... values) {
      if (tag == std::string_view(head.tag.data(), head.tag.size())) {
        require((unread & bit) != 0, "it has two sections ", tag);
        (reader.read(values), ...);
        require(reader.left() == 0, "the section ", tag, " is longer than what it holds");
        unread &= ~bit;
        known = true;
      }
      bit <<= 1U;
    });
    if (!known && (head.tag[0] < 'a' || head.tag[0] > 'z')) return false;
    input.skip(reader.left());
  }
  require(unread == 0, "a section is missing");
  return true;
}

/// Reads one model and checks it. The stream is left just after it.
inline Contents read_model(std::istream& in) {
  Input input(in);
  Contents contents{.integer_ids = input.header().integer_ids != 0};
  bool understood = true;
  std::string fault;
  try {
    understood = read_sections(input, contents);
  } catch (const Error& error) {
    fault = error.what();
  }
  input.finish();  // A cut or an altered byte explains any other fault, so it is named first.
  require(understood, "the model is from a newer shoprec: it has a section that this one lacks");
  require(!names_unknown_signals(contents.model),
          "the model is from a newer shoprec: it blends a signal that this one lacks");
  if (fault.empty()) fault = fault_of(contents.ids, contents.model);
  require(fault.empty(), "the model is damaged: ", fault);
  return contents;
}

}  // namespace shoprec::store::detail
