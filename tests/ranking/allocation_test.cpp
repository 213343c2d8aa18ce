#include <atomic>
#include <cstdlib>
#include <new>

#include "contract.hpp"

using namespace shoprec;
using small_shop::Shop;
using namespace small_shop;

namespace {

std::atomic<std::size_t> allocations = 0;

[[gnu::noinline]] void* allocate(std::size_t bytes, std::size_t alignment) {
  ++allocations;
  void* const memory = std::aligned_alloc(alignment, (bytes / alignment + 1) * alignment);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

[[gnu::noinline]] void release(void* memory) { std::free(memory); }

}  // namespace

void* operator new(std::size_t bytes) { return allocate(bytes, alignof(std::max_align_t)); }
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  return allocate(bytes, static_cast<std::size_t>(alignment));
}
void operator delete(void* memory) noexcept { release(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { release(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { release(memory); }
void operator delete(void* memory, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  release(memory);
}

TEST_CASE("queries that reuse a buffer stop allocating") {
  const Ids seen{id(40), id(9999), id(62), id(first_unsold)};
  const Events visit{{.item = id(5), .kind = "add_to_cart", .feedback = {{"scroll", 90}}}};
  const auto in_stock = [](const std::string& item) { return item.back() == '1'; };
  for_each_method([&](const Shop& shop) {
    const Shop ruled = shop.with({.pins = {{id(40), id(90)}}, .caps = {{"brand", 1}}});
    Buffer buffer;
    const auto allocations_of_a_round = [&] {
      const std::size_t before = allocations;
      for (const Shop* asked : {&shop, &ruled}) {
        for (const std::string& item : offered()) asked->related(buffer, item);
        asked->recommend(buffer, seen, {.count = 60});
        asked->recommend(buffer, seen, {.significant = true});
        asked->recommend(buffer, seen, {}, in_stock);
        asked->recommend(buffer, visit, {.count = 2});
        asked->recommend(buffer, {});
        asked->recommend(buffer, {seen[0], "an-unknown-id-that-is-long"});
      }
      return allocations - before;
    };
    CHECK(allocations_of_a_round() > 0);
    allocations_of_a_round();  // Spare entries pile up only once a longer list has been made.
    CHECK(allocations_of_a_round() == 0);
  });
}
