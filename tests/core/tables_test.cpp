#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <map>
#include <string>
#include <vector>

#include <shoprec/core/accumulator.hpp>
#include <shoprec/core/error.hpp>
#include <shoprec/core/id_table.hpp>
#include <shoprec/core/plain_vector.hpp>
#include <shoprec/core/sparse_rows.hpp>
#include <shoprec/core/top_k.hpp>

using namespace shoprec;

namespace {

template <class Id>
void agrees_with_a_map(const std::vector<Id>& added, const Id& asked) {
  IdTable<Id> table;
  std::map<Id, Index> expected;
  for (const Id& id : added) {
    const Index index = expected.emplace(id, static_cast<Index>(expected.size())).first->second;
    RC_ASSERT(table.intern(id) == index);
  }
  const IdTable<Id> rebuilt(table.list());
  std::vector<Index> ascending;
  for (const auto& [id, index] : expected) {
    RC_ASSERT(Id(table[index]) == id);
    RC_ASSERT(table.find(id) == index);
    RC_ASSERT(rebuilt.find(id) == index);
    ascending.push_back(index);
  }
  RC_ASSERT(table.sorted_order() == ascending);
  RC_ASSERT((table.find(asked) != no_index) == expected.contains(asked));
}

std::vector<Scored> best_by_sorting(std::vector<Scored> all, std::size_t k) {
  std::sort(all.begin(), all.end(), [](const Scored& a, const Scored& b) {
    return a.score != b.score ? a.score > b.score : a.item < b.item;
  });
  all.resize(std::min(k, all.size()));
  return all;
}

std::vector<Scored> best_by_top_k(const std::vector<Scored>& all, std::size_t k) {
  TopK top;
  for (const Scored& entry : all) top.offer(entry.item, entry.score);
  std::vector<Scored> best;
  top.take(k, best);
  CHECK(top.size() == 0);
  return best;
}

}  // namespace

TEST_CASE("an error joins texts and numbers") {
  CHECK_THROWS_WITH_AS(detail::require(false, "k is ", -3, ',', std::string(" not "), 0.25),
                       "k is -3, not 0.25", Error);
  CHECK_NOTHROW(detail::require(true, "unused"));
}

TEST_CASE("an id table numbers any strings and integers as a map does") {
  CHECK(rc::check(agrees_with_a_map<std::string>));
  CHECK(rc::check(agrees_with_a_map<std::int64_t>));
  CHECK(rc::check(agrees_with_a_map<std::uint8_t>));
}

TEST_CASE("ids that share a hash stay apart") {
  // Among 400,000 ids, about 19 pairs have the same 32 bits of hash.
  IdTable<std::uint64_t> table;
  for (std::uint64_t id = 0; id < 400'000; ++id) table.intern(id << 32U);
  CHECK(table.size() == 400'000);
  CHECK(table.find(399'999ULL << 32U) == 399'999);
}

TEST_CASE("a list with an id twice makes no table") {
  CHECK_THROWS_WITH_AS(IdTable<int>({4, 5, 4}), "an id is listed twice", Error);
}

TEST_CASE("grouping keeps the order within a row, and empty rows") {
  const auto rows = grouped<char>(4, [](const auto& emit) {
    emit(2, 'z');
    emit(0, 'b');
    emit(2, 'a');
  });
  CHECK(rows.starts == std::vector<Index>{0, 1, 1, 3, 3});
  CHECK(rows.values == std::vector{'b', 'z', 'a'});
  CHECK(rows.row_or_empty(2).size() == 2);
  CHECK(rows.row_or_empty(4).empty());
}

TEST_CASE("transposing lists each column's rows") {
  const SparseRows<Index> rows{{0, 2, 2, 4}, {2, 0, 1, 2}};
  CHECK(transposed(rows, 4) == SparseRows<Index>{{0, 1, 2, 4, 4}, {0, 2, 0, 2}});
}

TEST_CASE("an accumulator adds up a row, also a full one, and starts the next empty") {
  detail::Accumulator<int> sums(3);
  sums.add(std::vector<Index>{2, 0, 1, 2, 2}, 2);
  sums.add(0, 5);
  std::map<Index, int> drained;
  sums.drain([&](Index column, int sum) { CHECK(drained.emplace(column, sum).second); });
  CHECK(drained == std::map<Index, int>{{0, 7}, {1, 2}, {2, 6}});
  CHECK(sums.used().empty());
  CHECK(sums[2] == 0);
}

TEST_CASE("the top k are those of a full sort, with ties, repeats and negative scores") {
  Random random(1);
  for (int round = 0; round < 400; ++round) {
    const std::size_t spread = 1 + random.below(round % 2 == 0 ? 4 : 1000);
    std::vector<Scored> all(random.below(300));
    for (Scored& entry : all) {
      entry = {random.below(spread), static_cast<float>(random.below(spread)) / 4 - 0.5F};
    }
    const std::size_t k = random.below(all.size() + 3);
    CHECK(best_by_top_k(all, k) == best_by_sorting(all, k));
  }
}

TEST_CASE("the top k order infinities, tiny numbers and both zeros") {
  using Limits = std::numeric_limits<float>;
  const std::vector<Scored> all{{0, -Limits::infinity()},
                                {1, -0.0F},
                                {2, 0.0F},
                                {3, Limits::denorm_min()},
                                {4, -Limits::denorm_min()},
                                {5, Limits::infinity()},
                                {6, Limits::lowest()}};
  for (std::size_t k = 0; k <= all.size(); ++k) {
    CHECK(best_by_top_k(all, k) == best_by_sorting(all, k));
  }
}

TEST_CASE("a plain vector keeps its elements as it grows, and a copy is its own") {
  struct Record {
    int value = -1;
  };
  shoprec::detail::PlainVector<Record> list;
  for (int value = 0; value < 1000; ++value) list.push_back({value});
  shoprec::detail::PlainVector<Record> copy;
  copy = list;
  list.resize(2);
  list.resize(3);
  CHECK(list[1].value == 1);
  CHECK(list.back().value == -1);
  list.reset(1);
  CHECK(list.size() == 1);
  CHECK(list[0].value == -1);
  int expected = 0;
  for (const Record record : copy) expected += record.value == expected ? 1 : 0;
  CHECK(expected == 1000);
}
