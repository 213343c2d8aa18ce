// No file may crash the loader, and whatever loads must answer every kind of question.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <istream>
#include <optional>
#include <string>
#include <type_traits>

#include <shoprec/core/random.hpp>
#include <shoprec/io/store.hpp>

#include "store/bytes.hpp"
#include "store/exercise.hpp"
#include "store/tamper.hpp"

using namespace store_test;

namespace {

/// Mends the checksum, so that the fuzzer gets behind it.
template <class Id = std::string>
std::optional<shoprec::Recommender<Id>> load_mended(const std::string& bytes) try {
  return from_bytes<Id>(bytes.size() < 32 ? bytes : sealed(bytes));
} catch (const shoprec::Error&) {
  return std::nullopt;
}

bool loads_from_pipe(const std::string& bytes) try {
  Pipe pipe(bytes);
  std::istream in(&pipe);
  return shoprec::store::load(in).ids().size() > 0;
} catch (const shoprec::Error&) {
  return false;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(reinterpret_cast<const char*>(data), size);
  const bool loads_as_it_is = loads_from_pipe(bytes);
  if (size > 12 && data[12] != 0) load_mended<std::int16_t>(bytes);  // It claims integer ids.
  const auto shop = load_mended(bytes);
  if (!shop) return 0;
  exercise(*shop);
  const std::string saved = bytes_of(*shop);
  if (!loads_as_it_is && saved == bytes) std::abort();
  if (bytes_of(from_bytes(saved)) != saved) std::abort();
  return 0;
}

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

/// Changing bytes seldom gives a table another length that still parses, and seldom hits a small
/// table. So half of the time, this changes one table of the loaded model.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  shoprec::Random random(seed);
  const auto shop =
      seed % 2 == 0 ? load_mended({reinterpret_cast<const char*>(data), size}) : std::nullopt;
  if (!shop) return LLVMFuzzerMutate(data, size, most);
  const auto change = [&](auto& list) {
    if (list.empty() || random.below(4) == 0) {
      list.resize(random.below(2) == 0 ? 0 : random.below(list.size() + 17));
    } else {
      auto& element = list[random.below(list.size())];
      element = random.below(2) == 0 ? list[random.below(list.size())]
                                     : std::remove_reference_t<decltype(element)>{};
    }
  };
  Draft draft(*shop);
  for (std::size_t changes = 1 + random.below(2); changes > 0;)
    changes -= draft.change_list(random.below(128), change) ? 1 : 0;
  const std::string bytes = draft.bytes();
  if (bytes.size() > most) return LLVMFuzzerMutate(data, size, most);
  std::copy(bytes.begin(), bytes.end(), data);
  return bytes.size();
}
