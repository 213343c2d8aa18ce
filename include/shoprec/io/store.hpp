#pragma once

#include <charconv>
#include <fstream>
#include <istream>
#include <memory>
#include <ostream>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include <shoprec/io/store/reader.hpp>
#include <shoprec/io/store/replace_file.hpp>
#include <shoprec/io/store/writer.hpp>
#include <shoprec/recommender.hpp>

/// Model files, as docs/model-format.md describes them. A path may be a std::filesystem::path.
namespace shoprec::store {
namespace detail {

/// A file holds integer ids in decimal.
template <class To, class From>
IdTable<To> converted(const IdTable<From>& ids) {
  typename IdTable<To>::List list;
  for (Index at = 0; at < ids.size(); ++at) {
    if constexpr (Text<To>) {
      list.push_back(shoprec::detail::text(ids[at]));
    } else {
      const std::string_view id = ids[at];
      const auto [stop, error] =
          std::from_chars(id.data(), id.data() + id.size(), list.emplace_back());
      if (stop != id.data() + id.size() || error != std::errc{})
        fail("the model's id ", id, " does not fit the integer type asked for");
    }
  }
  return IdTable<To>(std::move(list));
}
template <class To, class From>
ItemIds<To> converted(const ItemIds<From>& ids) {
  return {converted<To>(ids.ids), converted<To>(ids.aliases), ids.aliased};
}

inline Recommender<std::string> with_text_ids(const std::shared_ptr<Contents>& contents) {
  return shoprec::detail::SharedParts<std::string>{{contents, &contents->ids},
                                                   {contents, &contents->model}}
      .joined();
}

template <IdLike Id>
Recommender<Id> recommender_of(const std::shared_ptr<Contents>& contents) {
  if constexpr (Text<Id>) {
    require(!contents->integer_ids,
            "the model has integer ids, not strings: load it with an "
            "integer type, or with load_as_text()");
    return with_text_ids(contents);
  } else {
    require(contents->integer_ids, "the model has string ids, not integers");
    return {converted<Id>(contents->ids), std::move(contents->model)};
  }
}

/// Returns `read(stream)`, and puts the path before any error.
template <class Read>
auto read_file(const std::string& path, const Read& read) {
  std::ifstream in(path, std::ios::binary);
  if (in.peek(); in.fail()) fail_to("read", path);  // A folder opens, and fails only now.
  try {
    in.clear();
    return read(in);
  } catch (const Error& error) {
    fail(path, ": ", error.what());
  }
}

/// Reads a model that has the stream to itself.
inline std::shared_ptr<Contents> read_only_model(std::istream& in) {
  auto contents = read_model(in);
  require(in.peek() == std::istream::traits_type::eof(),
          "the model is damaged: there is more after its end");
  return contents;
}

}  // namespace detail

/// Writes a model to a binary stream; the same model gives the same bytes. Rules are not saved.
/// Throws Error if the stream fails, and before writing if load() would refuse the model.
template <IdLike Id>
void save(const Recommender<Id>& shop, std::ostream& out) {
  const auto write = [&](const ItemIds<std::string>& ids) {
    const std::string fault = detail::fault_of(ids, shop.model());
    if (!fault.empty()) detail::fail("the model cannot be saved: ", fault);
    detail::write_model(ids, !Text<Id>, shop.model(), out);
  };
  if constexpr (Text<Id>) {
    write(shop.ids());
  } else {
    write(detail::converted<std::string>(shop.ids()));
  }
}

/// Writes a model to a file, atomically and durably: see replace_file().
template <IdLike Id>
void save(const Recommender<Id>& shop, const std::string& path) {
  replace_file(path, [&](std::ostream& out) { save(shop, out); });
}

/// Reads a model from a binary stream, and leaves the stream just after it. It answers exactly as
/// the one saved. Throws Error with the cause for a cut, altered, foreign or newer file, and for
/// ids that are not of the kind of `Id` or do not fit it.
template <IdLike Id = std::string>
[[nodiscard]] Recommender<Id> load(std::istream& in) {
  return detail::recommender_of<Id>(detail::read_model(in));
}

/// The same from a file.
template <IdLike Id = std::string>
[[nodiscard]] Recommender<Id> load(const std::string& path) {
  return detail::read_file(path, [](std::istream& in) {
    return detail::recommender_of<Id>(detail::read_only_model(in));
  });
}

/// Reads any model file with strings for ids. Integer ids are written in decimal.
[[nodiscard]] inline Recommender<std::string> load_as_text(const std::string& path) {
  return detail::with_text_ids(detail::read_file(path, detail::read_only_model));
}

/// Whether a model file's ids are integers. It reads only the file's header.
[[nodiscard]] inline bool stores_integer_ids(const std::string& path) {
  return detail::read_file(
      path, [](std::istream& in) { return detail::Input(in).header().integer_ids != 0; });
}

}  // namespace shoprec::store
