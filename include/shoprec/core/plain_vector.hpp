#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

namespace shoprec::detail {

/// The memory of a PlainVector, compiled once for every type of element.
class PlainBytes {
 public:
  PlainBytes() = default;
  [[gnu::noinline]] PlainBytes(const PlainBytes& other) {
    if (other.begin_ == other.end_) return;
    make_room(other.used());
    end_ = std::copy(other.begin_, other.end_, begin_);
  }
  PlainBytes(PlainBytes&& other) noexcept { swap(other); }
  PlainBytes& operator=(const PlainBytes& other) {
    if (this != &other) PlainBytes(other).swap(*this);
    return *this;
  }
  PlainBytes& operator=(PlainBytes&& other) noexcept {
    PlainBytes(std::move(other)).swap(*this);
    return *this;
  }
  ~PlainBytes() { ::operator delete(begin_); }

  [[nodiscard]] void* begin() const { return begin_; }
  [[nodiscard]] void* end() const { return end_; }
  [[nodiscard]] std::size_t used() const { return static_cast<std::size_t>(end_ - begin_); }

  /// Adds bytes that are not yet set, and returns the first.
  void* extend(std::size_t bytes) {
    if (bytes > static_cast<std::size_t>(limit_ - end_)) make_room(bytes);
    end_ += bytes;
    return end_ - bytes;
  }
  void cut_to(std::size_t bytes) { end_ = begin_ + bytes; }

 private:
  [[gnu::noinline]] void make_room(std::size_t bytes) {
    const std::size_t size = used();
    const std::size_t capacity = size + std::max(size, bytes);
    auto* const memory = static_cast<std::byte*>(::operator new(capacity));
    if (size > 0) std::memcpy(memory, begin_, size);
    ::operator delete(begin_);
    begin_ = memory;
    end_ = memory + size;
    limit_ = memory + capacity;
  }

  void swap(PlainBytes& other) noexcept {
    std::swap(begin_, other.begin_);
    std::swap(end_, other.end_);
    std::swap(limit_, other.limit_);
  }

  std::byte* begin_ = nullptr;
  std::byte* end_ = nullptr;
  std::byte* limit_ = nullptr;
};

/// A std::vector for the library's private records. A std::vector of a new type costs a host about
/// sixty functions to compile, and this one a handful. Lists of numbers, and of public types, stay
/// std::vector: those are compiled anyway.
template <class T>
class PlainVector {
 public:
  PlainVector() = default;
  [[gnu::noinline]] explicit PlainVector(std::size_t count) { resize(count); }

  [[nodiscard]] std::size_t size() const { return bytes_.used() / sizeof(T); }
  [[nodiscard]] bool empty() const { return bytes_.used() == 0; }
  [[nodiscard]] T* data() { return static_cast<T*>(bytes_.begin()); }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(bytes_.begin()); }
  [[nodiscard]] T* begin() { return data(); }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] T* end() { return static_cast<T*>(bytes_.end()); }
  [[nodiscard]] const T* end() const { return static_cast<const T*>(bytes_.end()); }
  T& operator[](std::size_t at) { return data()[at]; }
  const T& operator[](std::size_t at) const { return data()[at]; }
  [[nodiscard]] const T& back() const { return end()[-1]; }

  void clear() { bytes_.cut_to(0); }
  void push_back(T value) { new (extend(1)) T(value); }
  void resize(std::size_t count) {
    if (count <= size()) return bytes_.cut_to(count * sizeof(T));
    T* next = extend(count - size());
    for (T* const last = end(); next != last; ++next) new (next) T();
  }
  /// Makes it `count` new elements.
  void reset(std::size_t count) {
    clear();
    resize(count);
  }

 private:
  T* extend(std::size_t count) {
    static_assert(std::is_trivially_copy_constructible_v<T> &&
                  alignof(T) <= alignof(std::max_align_t));
    return static_cast<T*>(bytes_.extend(count * sizeof(T)));
  }

  PlainBytes bytes_;
};

}  // namespace shoprec::detail
