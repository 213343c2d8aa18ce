#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <istream>
#include <limits>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include <shoprec/io/store.hpp>

#include "bytes.hpp"
#include "exercise.hpp"
#include "scratch.hpp"
#include "shops.hpp"
#include "tamper.hpp"

using namespace shoprec;
using namespace store_test;
using doctest::Contains;

namespace {

/// Why a stream is refused, or "loaded". Anything thrown but an Error fails the test.
doctest::String refusal(std::istream&& in) try {
  (void)store::load(in);
  return "loaded";
} catch (const Error& error) {
  return error.what();
}
doctest::String refusal(const std::string& bytes) { return refusal(std::istringstream(bytes)); }
doctest::String refusal_from_pipe(const std::string& bytes) {
  Pipe pipe(bytes);
  return refusal(std::istream(&pipe));
}

std::string with_section(std::string bytes, std::size_t at, const std::string& tag,
                         const std::string& contents) {
  return sealed(bytes.insert(at, tag + little_endian(contents.size()) + contents));
}

}  // namespace

TEST_CASE("a file starts and ends as the format says") {
  const std::string bytes = bytes_of(tiny_shop());
  CHECK(bytes.substr(0, 28) == "\x89SHOPREC" + little_endian(1, 4) + little_endian(0, 4) +
                                   little_endian(bytes.size()) + "ITEM");
  CHECK((sealed(bytes) == bytes));
}

TEST_CASE("every cut is refused as a cut") {
  const std::string bytes = bytes_of(tiny_shop());
  CHECK(refusal("") == Contains("empty"));
  for (std::size_t size = 1; size < bytes.size(); ++size) {
    CAPTURE(size);
    CHECK(refusal(bytes.substr(0, size)) == Contains("cut short"));
    CHECK(refusal_from_pipe(bytes.substr(0, size)) == Contains("cut short"));
  }
}

TEST_CASE("every flipped byte is refused, and past the header by the checksum") {
  const std::string bytes = bytes_of(tiny_shop());
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    CAPTURE(at);
    for (const int bits : {0x01, 0xff}) {
      std::string altered = bytes;
      altered[at] = static_cast<char>(altered[at] ^ bits);
      const char* cause = at < 8 ? "not a shoprec model" : at < 24 ? "the model is" : "checksum";
      CHECK((bits == 1 ? refusal(altered) : refusal_from_pipe(altered)) == Contains(cause));
    }
  }
}

TEST_CASE("a file is refused by its path and the cause") {
  const Scratch folder;
  const std::string path = folder / "shop.model";
  const auto says = [](const std::string& words) { return Contains(words.c_str()); };
  CHECK_THROWS_WITH_AS((void)store::load(path), says(path + ": No such file"), Error);
  CHECK_THROWS_WITH_AS((void)store::load(folder.path), says("Is a directory"), Error);
  std::ofstream(path) << "";
  CHECK_THROWS_WITH_AS((void)store::load_as_text(path), says(path + ": the file is empty"), Error);
  std::ofstream(path) << "session,item\n1,MUG-01\n1,MUG-02\n";
  CHECK_THROWS_WITH_AS((void)store::stores_integer_ids(path), says("not a shoprec model"), Error);
  std::ofstream(path) << bytes_of(tiny_shop()) << '\n';
  CHECK_THROWS_WITH_AS((void)store::load(path), says("more after its end"), Error);
  CHECK(refusal(std::ifstream(folder / "missing")) == Contains("cannot be read"));
}

TEST_CASE("an unknown section is skipped if it is optional, and is newer if not") {
  const std::string bytes = bytes_of(tiny_shop());
  for (const std::size_t at : {std::size_t{24}, bytes.find("CATA"), bytes.size() - 8}) {
    for (const std::size_t size : {0, 5, 600'000})
      CHECK(
          (bytes_of(from_bytes(with_section(bytes, at, "note", std::string(size, 'x')))) == bytes));
    CHECK(refusal(with_section(bytes, at, "NOTE", "x")) == Contains("newer"));
  }
}

TEST_CASE("a later version and an unknown signal are newer") {
  CHECK(refusal(bytes_of(tiny_shop()).replace(8, 4, little_endian(2, 4))) ==
        Contains("newer shoprec: its format has version 2"));
  Draft draft(shop());
  draft.model.new_blend.signals |= 1U << 31U;
  CHECK(refusal(draft.bytes()) == Contains("newer shoprec: it blends a signal"));
}

TEST_CASE("a section stands once, and holds no more than its values") {
  const std::string bytes = bytes_of(tiny_shop());
  const std::size_t mode = bytes.find("MODE");
  const std::size_t next = bytes.find("SUMM");
  const std::string values = bytes.substr(mode + 12, next - mode - 12);
  const std::string without = std::string(bytes).erase(mode, next - mode);
  CHECK(refusal(with_section(without, 24, "MODE", values)) == "loaded");
  CHECK(refusal(sealed(without)) == Contains("a section is missing"));
  CHECK(refusal(with_section(bytes, 24, "MODE", values)) == Contains("two sections MODE"));
  CHECK(refusal(with_section(without, 24, "MODE", values + "x")) == Contains("is longer"));
  CHECK(refusal(with_section(without, 24, "MODE", "")) == Contains("ends too soon"));
}

TEST_CASE("a length that no memory could hold allocates nothing") {
  std::string bytes = bytes_of(tiny_shop());
  bytes.replace(36, 8, little_endian(1ULL << 50U));  // Of the first list.
  CHECK(refusal(sealed(bytes)) == Contains("ends too soon"));
  bytes.replace(28, 8, little_endian(1ULL << 60U));  // Of its section.
  CHECK(refusal(sealed(bytes)) == Contains("longer than the file"));
  bytes.replace(16, 8, little_endian(1ULL << 61U));  // Of the file.
  CHECK(refusal(bytes) == Contains("cut short"));
  CHECK(refusal_from_pipe(bytes) == Contains("cut short"));
}

TEST_CASE("with any one table longer, shorter or empty, a model is refused or still answers") {
  std::size_t refused = 0;
  std::size_t loaded = 0;
  for (const std::size_t change : {0, 1, 2}) {
    const auto resize = [&](auto& list) {
      list.resize(change == 0 || list.empty() ? change : list.size() + 2 * change - 3);
    };
    for (std::size_t list = 0;; ++list) {
      Draft draft(shop());
      if (!draft.change_list(list, resize)) break;
      const std::string bytes = draft.bytes();
      if (refusal(bytes) == Contains("the model is damaged")) {
        ++refused;
      } else {
        CHECK_FALSE(lists_of(from_bytes(bytes)).empty());
        ++loaded;
      }
    }
  }
  CHECK(refused > 100);
  // Five tables may be empty: the trending items, the kinds of feedback, the signals' shares, and
  // the factors of attributes and of visitors. The first three may have other lengths too.
  CHECK(loaded <= 5 + 3 * 2);
}

TEST_CASE("behind a valid checksum, what a query would trip over is refused") {
  using Spoil = void (*)(Draft&);
  static constexpr Index far = 1'000'000;
  static constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  static constexpr double infinity = std::numeric_limits<double>::infinity();
  const std::vector<std::pair<const char*, Spoil>> cases{
      {"no items", [](Draft& d) { d.ids = {}, d.model = {}; }},
      {"id is empty", [](Draft& d) { d.ids.aliases.intern(""), d.ids.aliased.push_back(0); }},
      {"listed twice",
       [](Draft& d) { const_cast<TextList&>(d.ids.aliases.list()).push_back("variant"); }},
      {"variant", [](Draft& d) { d.ids.aliased[0] = far; }},
      {"rows do not match", [](Draft& d) { d.model.related.starts[1] = far; }},
      {"MODE", [](Draft& d) { d.model.method = Method{4}; }},
      {"SUMM", [](Draft& d) { d.model.quality.ndcg = infinity; }},
      {"CATA", [](Draft& d) { d.model.catalogue.standing[0] = Standing{4}; }},
      {"LIST", [](Draft& d) { d.model.related.values.back().basis = Basis{6}; }},
      {"LIST", [](Draft& d) { d.model.related.values.back().score = nan; }},
      {"LIST", [](Draft& d) { d.model.related.values[0].item = static_cast<Index>(d.ids.size()); }},
      {"PAIR", [](Draft& d) { d.pairs->links.values.back().item = far; }},
      {"PAIR", [](Draft& d) { d.pairs->links.values[0].set(1, nan); }},
      {"LIKE", [](Draft& d) { d.model.likeness.alike.values[0].item = no_index; }},
      {"FACT", [](Draft& d) { d.model.factors.items.values[0] = nan; }},
      {"FACT", [](Draft& d) { d.model.factors.bias.back() = nan; }},
      {"that it lacks", [](Draft& d) { d.model.catalogue.features.values.back() = far; }},
      {"that it lacks", [](Draft& d) { d.model.catalogue.attribute_of[0] = far; }},
      {"that it lacks", [](Draft& d) { d.model.catalogue.numbers.values[0].attribute = far; }},
      {"out of order", [](Draft& d) { std::ranges::reverse(d.model.catalogue.features.values); }},
      {"out of order", [](Draft& d) { d.model.catalogue.bounds.values[0] = 1e300; }},
      {"ratings", [](Draft& d) { d.model.ratings.feedback[0].intervals.pop_back(); }},
      {"bestseller", [](Draft& d) { d.model.trending[0] = far; }},
      {"bestseller", [](Draft& d) { d.model.bestsellers[0] = d.model.bestsellers[1]; }},
      {"quality", [](Draft& d) { d.model.quality.hit_rate = 1e300; }},
      {"no expected count",
       [](Draft& d) {
         RepeatBuyingModel& fits = d.pairs->repeat_buying;
         fits.totals[fits.significant.values.at(0).item] = 0;
       }},
      {"trim", [](Draft& d) { d.pairs->repeat_buying.options.trim = 2; }},
      {"histogram", [](Draft& d) { d.pairs->repeat_buying.histograms.values[0].count = 0; }},
      {"histogram", [](Draft& d) { d.pairs->repeat_buying.histograms.values[0].frequency = far; }},
      {"significant pairs",
       [](Draft& d) {
         SparseRows<SignificantPair>& pairs = d.pairs->repeat_buying.significant;
         pairs.values.insert(pairs.values.end(), {{2, 2}, {1, 2}});
         pairs.starts.back() += 2;
       }},
      {"weight", [](Draft& d) { d.model.likeness.weights[0] = 0; }},
      {"weight", [](Draft& d) { d.model.likeness.stickiness[0] = -1; }},
      {"width", [](Draft& d) { d.model.factors.items.width /= 2; }},
      {"width", [](Draft& d) { d.model.factors.features = DenseRows::zeros(1, 2000); }},
      {"visitors", [](Draft& d) { d.model.factors.visitors = d.model.factors.items; }},
      {"no data for", [](Draft& d) { d.model.likeness = {}; }},
      {"match the signals", [](Draft& d) { d.model.known_blend.signals = 0; }},
      {"does not match", [](Draft& d) { d.model.method = Method::counts; }},
  };
  for (std::size_t at = 0; at < cases.size(); ++at) {
    CAPTURE(at);
    Draft draft(shop());
    cases[at].second(draft);
    const doctest::String cause = refusal(draft.bytes());
    CHECK(cause == Contains("the model is damaged"));
    CHECK(cause == Contains(cases[at].first));
  }
}

TEST_CASE("a model that would not load is not saved over one that does") {
  const Scratch folder;
  store::save(tiny_shop(), folder / "shop.model");
  Draft draft(tiny_shop());
  draft.model.baskets.clear();
  CHECK_THROWS_WITH_AS(store::save(Recommender<>(draft.ids, draft.model), folder / "shop.model"),
                       Contains("cannot be saved"), Error);
  CHECK((contents_of(folder / "shop.model") == bytes_of(tiny_shop())));
}
