#pragma once

#include <cstddef>
#include <iterator>

namespace shoprec::csv {

/// The iterator of a reader that is passed over once. An element, and the text that it borrows,
/// is valid until the next step.
template <class Reader, class Element>
class Cursor {
 public:
  using value_type = Element;              ///< What the reader gives.
  using difference_type = std::ptrdiff_t;  ///< As every iterator has.

  /// At the end.
  Cursor() = default;
  /// At the reader's next element.
  explicit Cursor(Reader& reader) : reader_(&reader), element_(reader.next()) {}

  /// The element.
  const Element& operator*() const { return *element_; }
  /// Reads on.
  Cursor& operator++() {
    element_ = reader_->next();
    return *this;
  }
  /// Reads on.
  void operator++(int) { ++*this; }
  /// Whether the reader has ended.
  bool operator==(std::default_sentinel_t /*end*/) const { return element_ == nullptr; }

 private:
  Reader* reader_ = nullptr;
  const Element* element_ = nullptr;
};

}  // namespace shoprec::csv
