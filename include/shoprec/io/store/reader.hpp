#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <istream>
#include <memory>
#include <string>
#include <string_view>

#include <sys/mman.h>

#include <shoprec/io/store/check.hpp>
#include <shoprec/io/store/encoding.hpp>
#include <shoprec/io/store/input.hpp>

namespace shoprec::store::detail {

/// Maps memory that is about to be filled in one call, in place of a fault for each page. Huge
/// pages would be faster on a warm machine, but take three times as long in a virtual one that
/// hands its free memory back.
[[gnu::noinline]] inline void map_pages([[maybe_unused]] void* memory,
                                        [[maybe_unused]] std::size_t size) {
#ifdef MADV_POPULATE_WRITE
  constexpr std::size_t page = 4096;
  if (std::align(page, page, memory, size) != nullptr) ::madvise(memory, size, MADV_POPULATE_WRITE);
#endif
}

/// Reads values from the next `size` bytes of an input, and no further. Little of it is inlined,
/// since it is instantiated for every type in a model, in every host.
class Reader {
 public:
  Reader(Input& input, std::uint64_t size) : input_(&input), after_(input.left() - size) {
    require(size <= input.left(), "a section is longer than the file");
  }

  template <class T>
  [[gnu::cold, gnu::noinline]] void operator()(T& value) {
    if constexpr (Record<T>) {
      constexpr std::size_t size = stored_size(T{});
      Decoder{next_bytes(size)}(value);
    } else if constexpr (!List<T>) {
      for_each_part(value, *this);
    } else if constexpr (Record<typename T::value_type>) {
      read_records(value);
    } else {
      const std::size_t count = next_count(1);
      for (std::size_t at = 0; at < count; ++at) (*this)(value.emplace_back());
    }
  }

  [[nodiscard]] std::uint64_t left() const { return input_->left() - after_; }

 private:
  [[gnu::noinline]] const char* next_bytes(std::size_t size) {
    require(size <= left(), "a section ends too soon");
    return input_->borrow(size);
  }

  /// The length of a list whose elements take at least `size` bytes each.
  [[gnu::noinline]] std::size_t next_count(std::size_t size) {
    std::uint64_t count = 0;
    (*this)(count);
    require(count <= left() / size && count == static_cast<std::size_t>(count),
            "a section ends too soon");
    return static_cast<std::size_t>(count);
  }

  template <class Records>
  [[gnu::hot, gnu::noinline]] void read_records(Records& list) {
    using T = typename Records::value_type;
    constexpr std::size_t size = stored_size(T{});
    const std::size_t count = next_count(size);
    list.clear();
    // Where the input's size is only a promise, the list grows as its bytes arrive.
    if (input_->is_measured()) list.reserve(count);
    while (list.size() < count) {
      const std::size_t piece = std::min(count - list.size(), piece_size / size);
      if (input_->is_measured()) map_pages(list.data() + list.size(), piece * sizeof(T));
      list.resize(list.size() + piece);
      T* const records = list.data() + list.size() - piece;
      if (is_verbatim(T{})) {
        input_->read(reinterpret_cast<char*>(records), piece * size);
      } else {
        Decoder decoder{next_bytes(piece * size)};
        for (std::size_t at = 0; at < piece; ++at) decoder(records[at]);
      }
    }
  }

  Input* input_;
  std::uint64_t after_;  // What the input has left beyond these bytes.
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
    Reader(input, input.left())(head);
    Reader reader(input, head.size);
    bool known = false;
    std::uint64_t bit = 1;
    sections(contents.ids, contents.model, [&](const char* tag, auto&... values) {
      if (tag == std::string_view(head.tag.data(), head.tag.size())) {
        if ((unread & bit) == 0) fail("it has two sections ", tag);
        (reader(values), ...);
        unread &= ~bit;
        known = true;
      }
      bit <<= 1U;
    });
    require(!known || reader.left() == 0, "a section is longer than what it holds");
    if (!known && (head.tag[0] < 'a' || head.tag[0] > 'z')) return false;
    input.skip(reader.left());
  }
  require(unread == 0, "a section is missing");
  return true;
}

/// Reads one model and checks it. The stream is left just after it.
inline std::shared_ptr<Contents> read_model(std::istream& in) {
  Input input(in);
  auto made = std::make_shared<Contents>();
  Contents& contents = *made;
  contents.integer_ids = input.header().integer_ids != 0;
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
  if (!fault.empty()) fail("the model is damaged: ", fault.c_str());
  return made;
}

}  // namespace shoprec::store::detail
