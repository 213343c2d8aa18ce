// Rules about the source tree itself: who includes whom, and what the manual quotes.
#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <set>
#include <string>
#include <vector>

namespace {

namespace fs = std::filesystem;
using Lines = std::vector<std::string>;

const fs::path root = SHOPREC_SOURCE_DIR;

/// Without their indentation.
Lines lines_of(const fs::path& path) {
  std::ifstream file(path);
  REQUIRE_MESSAGE(file.is_open(), "cannot read ", path.string());
  Lines lines;
  for (std::string line; std::getline(file, line);) {
    lines.push_back(line.erase(0, line.find_first_not_of(" \t")));
  }
  return lines;
}

std::vector<fs::path> files_under(const fs::path& folder, const std::set<fs::path>& extensions) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(root / folder)) {
    if (extensions.contains(entry.path().extension())) files.push_back(entry.path());
  }
  REQUIRE_MESSAGE(!files.empty(), "nothing to check in ", folder.string());
  return files;
}

/// `header` and the results are written as in an include: "shoprec/core/index.hpp".
Lines includes_of(const std::string& header) {
  Lines includes;
  for (const std::string& line : lines_of(root / "include" / header)) {
    if (!line.starts_with("#include")) continue;
    const std::size_t open = line.find('<');
    REQUIRE_MESSAGE(open != std::string::npos, header, " needs angle brackets: ", line);
    includes.push_back(line.substr(open + 1, line.find('>') - open - 1));
  }
  return includes;
}

void reach(const std::string& header, std::set<std::string>& reached) {
  if (!reached.insert(header).second || !header.starts_with("shoprec/")) return;
  for (const std::string& next : includes_of(header)) reach(next, reached);
}

void check_never_reaches(const std::string& header, const Lines& forbidden) {
  std::set<std::string> reached;
  reach(header, reached);
  for (const std::string& other : reached) {
    for (const std::string& part : forbidden) {
      CHECK_MESSAGE(other.find(part) == std::string::npos, header, " reaches ", other);
    }
  }
}

/// The folder below shoprec/, or "" for a header at the top.
std::string folder_of(const std::string& header) {
  const std::size_t start = header.find('/') + 1;
  const std::size_t end = header.find('/', start);
  return end == std::string::npos ? "" : header.substr(start, end - start);
}

std::ptrdiff_t level_of(const std::string& header) {
  const Lines order{
      "core",     "stats", "data", "repeat_buying", "factorization", "ranking", "evaluation",
      "training", "",      "io"};
  const auto level = std::find(order.begin(), order.end(), folder_of(header));
  REQUIRE_MESSAGE(level != order.end(), header, " is in a folder that has no place in the order");
  return level - order.begin();
}

std::vector<Lines> cpp_snippets(const fs::path& page) {
  std::vector<Lines> snippets;
  bool inside = false;
  for (const std::string& line : lines_of(page)) {
    if (line.starts_with("```")) {
      inside = line == "```cpp" || line == "```c++";
      if (inside) snippets.emplace_back();
    } else if (inside) {
      snippets.back().push_back(line);
    }
  }
  return snippets;
}

}  // namespace

TEST_CASE("a folder includes only the folders before it") {
  for (const fs::path& path : files_under("include", {".hpp"})) {
    const std::string header = path.lexically_relative(root / "include").generic_string();
    for (const std::string& other : includes_of(header)) {
      if (!other.starts_with("shoprec/")) continue;
      CHECK_MESSAGE(level_of(other) <= level_of(header), header, " includes ", other);
    }
    if (folder_of(header) == "factorization") check_never_reaches(header, {"/repeat_buying/"});
  }
}

TEST_CASE("the umbrella header needs neither io/ nor its dependencies") {
  check_never_reaches("shoprec/shoprec.hpp", {"shoprec/io/", "xxhash.h", "csv.h", "date/"});
}

TEST_CASE("a host that only loads and answers compiles no trainer and no Eigen") {
  check_never_reaches("shoprec/recommender.hpp", {"shoprec/training/", "Eigen/"});
  check_never_reaches("shoprec/io/store.hpp", {"shoprec/training/", "Eigen/"});
}

TEST_CASE("the tool and the examples use public names only") {
  for (const fs::path& path : files_under("examples", {".hpp", ".cpp"})) {
    for (const std::string& line : lines_of(path)) {
      const bool is_public =
          line.find("detail::") == std::string::npos && line.find("::detail") == std::string::npos;
      CHECK_MESSAGE(is_public, path.string(), ": ", line);
    }
  }
}

TEST_CASE("every C++ snippet of the manual stands in an example") {
  std::vector<Lines> examples;
  for (const fs::path& path : files_under("examples", {".hpp", ".cpp"})) {
    examples.push_back(lines_of(path));
  }
  std::vector<fs::path> pages = files_under("docs", {".md"});
  pages.push_back(root / "README.md");
  REQUIRE_FALSE(cpp_snippets(pages.back()).empty());
  for (const fs::path& page : pages) {
    for (const Lines& snippet : cpp_snippets(page)) {
      REQUIRE_MESSAGE(!snippet.empty(), page.string(), " has an empty snippet");
      const bool found = std::any_of(examples.begin(), examples.end(), [&](const Lines& example) {
        return !std::ranges::search(example, snippet).empty();
      });
      CHECK_MESSAGE(found, page.string(), ": no example has the snippet that begins ", snippet[0]);
    }
  }
}
