#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <istream>
#include <limits>
#include <sstream>
#include <string>
#include <type_traits>
#include <vector>

#include <doctest/doctest.h>

#include <shoprec/io/store.hpp>

#include "bytes.hpp"
#include "exercise.hpp"
#include "scratch.hpp"
#include "shops.hpp"

using namespace shoprec;
using namespace store_test;
using doctest::Contains;

namespace {

/// The same model with the ids first, first + 1, ..., and the variant 0.
template <class Id>
Recommender<Id> numbered(const Recommender<>& named, Id first) {
  ItemIds<Id> ids;
  for (Index item = 0; item < named.ids().size(); ++item)
    ids.ids.intern(static_cast<Id>(first + static_cast<Id>(item)));
  ids.aliases.intern(0);
  ids.aliased = {1};
  return {ids, named.model()};
}

/// The list that a line of version_1.txt asks for. Its events are written as item/kind/scroll.
Answer<std::string> asked(const Recommender<>& old, const std::string& query, std::istream& words) {
  std::vector<Sighting> visit;
  for (std::string word; words >> word && word != ":";) {
    std::replace(word.begin(), word.end(), '/', ' ');
    std::istringstream parts(word);
    Sighting& event = visit.emplace_back();
    double scroll = 0;
    if (parts >> event.item >> event.kind >> scroll) event.feedback = {{"scroll", scroll}};
  }
  return query == "related" ? old.related(visit.at(0).item) : old.recommend(visit);
}

}  // namespace

TEST_CASE("a loaded model answers exactly as the saved one did") {
  for (const Method method : methods) {
    for (const bool catalogue : {true, false}) {
      CAPTURE(name_of(method));
      CAPTURE(catalogue);
      for (const Recommender<>& saved : {shop(method, catalogue), grown(shop(method, catalogue))}) {
        const std::string bytes = bytes_of(saved);
        const Recommender<> loaded = from_bytes(bytes);
        CHECK(exercise(loaded) == exercise(saved));
        CHECK((bytes_of(loaded) == bytes));
      }
    }
  }
}

TEST_CASE_TEMPLATE("integer ids come back, up to the ends of their type", Id, std::int16_t,
                   std::int64_t, std::uint64_t) {
  const Id first = std::is_signed_v<Id> ? std::numeric_limits<Id>::min()
                                        : static_cast<Id>(std::numeric_limits<Id>::max() - 1000);
  for (const Method method : methods) {
    const Recommender<Id> saved = numbered(shop(method), first);
    const Recommender<Id> loaded = from_bytes<Id>(bytes_of(saved));
    CHECK(loaded.ids().ids.list() == saved.ids().ids.list());
    CHECK(loaded.ids().find(0) == 1);
    CHECK((bytes_of(loaded) == bytes_of(saved)));
  }
}

TEST_CASE("integer ids load as any integer type that holds them, and as text") {
  const Scratch folder;
  const std::filesystem::path path = folder / "shop.model";
  store::save(numbered<std::int64_t>(tiny_shop(), -40'000), path);
  CHECK(store::stores_integer_ids(path));
  CHECK(store::load<int>(path).ids()[1] == -39'999);
  CHECK(store::load_as_text(path).ids()[1] == "-39999");
  CHECK(store::load_as_text(path).ids().find("0") == 1);
  CHECK_THROWS_WITH_AS((void)store::load<std::int16_t>(path), Contains("-40000 does not fit"),
                       Error);
  CHECK_THROWS_WITH_AS((void)store::load<std::uint64_t>(path), Contains("does not fit"), Error);
  CHECK_THROWS_WITH_AS((void)store::load(path), Contains("has integer ids"), Error);

  store::save(tiny_shop(), path);
  CHECK_FALSE(store::stores_integer_ids(path));
  CHECK(lists_of(store::load_as_text(path)) == lists_of(tiny_shop()));
  CHECK_THROWS_WITH_AS((void)store::load<int>(path), Contains("has string ids"), Error);
}

TEST_CASE("lists longer than a piece survive a stream that cannot seek") {
  Model model = tiny_shop().model();
  model.related = {};
  model.likeness = {};
  for (Index at = 0; at < 50'000; ++at) model.related.values.push_back({at % 2, 1, at});
  while (model.related.size() < model.item_count()) model.related.end_row();
  model.quality.signals.push_back({std::string(600'000, 'x') + 'y'});
  Pipe pipe(bytes_of(Recommender<>(tiny_shop().ids(), model)));
  std::istream in(&pipe);
  const Recommender<> loaded = store::load(in);
  CHECK((loaded.quality().signals.back().name == model.quality.signals.back().name));
  Index in_place = 0;
  for (const Listed& entry : loaded.model().related[0]) in_place += entry.count == in_place ? 1 : 0;
  CHECK(in_place == 50'000);
}

TEST_CASE("a stream may hold other things around a model") {
  std::stringstream stream;
  stream << "before ";
  store::save(tiny_shop(), stream);
  store::save(shop(Method::paper), stream);
  stream << "after";
  std::string word;
  std::getline(stream, word, ' ');
  CHECK(store::load(stream).model().method == Method::counts);
  CHECK(store::load(stream).model().method == Method::paper);
  stream >> word;
  CHECK(word == "after");
}

TEST_CASE("the same log gives the same bytes at any thread count" *
          doctest::test_suite("threads")) {
  for (const Method method : methods) {
    CAPTURE(name_of(method));
    for (const std::size_t threads : {2, 5})
      CHECK((bytes_of(train_shop(method, true, threads)) == bytes_of(shop(method))));
  }
}

// version_1.model was trained on a simulated shop. Neither file is ever made again: they stand for
// the models that users have saved.
TEST_CASE("a file of version 1 still gives the lists that it gave when it was saved") {
  const Recommender<> old = store::load(SHOPREC_SOURCE_DIR "/tests/store/version_1.model");
  CHECK(old.model().method == Method::automatic);
  CHECK(old.quality().learned);
  CHECK(old.summary().events == 30'000);
  std::ifstream lists(SHOPREC_SOURCE_DIR "/tests/store/version_1.txt");
  std::size_t entries = 0;
  for (std::string line; std::getline(lists, line);) {
    CAPTURE(line);
    std::istringstream words(line);
    std::string query;
    words >> query;
    const Answer<std::string> answer = asked(old, query, words);
    std::string item;
    std::string basis;
    double score = 0;
    // Another processor rounds differently, and may swap two items that all but tie.
    for (std::size_t place = 0; words >> item >> score >> basis; ++place, ++entries) {
      const auto found = std::find_if(answer.begin(), answer.end(),
                                      [&](const auto& entry) { return entry.item == item; });
      REQUIRE((found != answer.end()));
      CHECK(found->score == doctest::Approx(score).epsilon(1e-4));
      CHECK(answer[place].score == doctest::Approx(score).epsilon(1e-4));
      CHECK(name_of(found->basis) == basis);
    }
  }
  CHECK(entries == 24 * 5);
}

TEST_CASE("the fuzzer starts from models that load") {
  std::size_t seeds = 0;
  for (const auto& seed :
       std::filesystem::directory_iterator(SHOPREC_SOURCE_DIR "/tests/fuzz/model_loader")) {
    if (seed.path().extension() != ".model") continue;
    CHECK_NOTHROW(exercise(store::load_as_text(seed.path())));
    ++seeds;
  }
  CHECK(seeds > methods.size());
}
