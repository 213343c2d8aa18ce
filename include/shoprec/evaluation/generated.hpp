#pragma once

#include <cstddef>
#include <iterator>
#include <utility>
#include <vector>

namespace shoprec::detail {

/// A range whose elements are made a few at a time. `generator.fill(batch)` appends the next ones,
/// or none at the end. Each pass works on a copy of the generator, so all passes are alike.
template <class Element, class Generator>
class Generated {
 public:
  class Iterator {
   public:
    using value_type = Element;
    using difference_type = std::ptrdiff_t;

    explicit Iterator(Generator generator) : generator_(std::move(generator)) {
      generator_.fill(batch_);
    }

    const Element& operator*() const { return batch_[at_]; }
    Iterator& operator++() {
      if (++at_ == batch_.size()) {
        at_ = 0;
        batch_.clear();
        generator_.fill(batch_);
      }
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t) const { return batch_.empty(); }

   private:
    Generator generator_;
    std::vector<Element> batch_;
    std::size_t at_ = 0;
  };

  explicit Generated(Generator generator) : generator_(std::move(generator)) {}

  [[nodiscard]] Iterator begin() const { return Iterator(generator_); }
  [[nodiscard]] std::default_sentinel_t end() const { return {}; }

 private:
  Generator generator_;
};

}  // namespace shoprec::detail
