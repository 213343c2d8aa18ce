#include <array>
#include <csignal>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <ostream>
#include <stdexcept>
#include <string>

#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <shoprec/io/store.hpp>

#include "bytes.hpp"
#include "scratch.hpp"
#include "shops.hpp"

using namespace shoprec;
using namespace store_test;
using doctest::Contains;
namespace fs = std::filesystem;

namespace {

void put(const std::string& path, const std::string& contents) {
  store::replace_file(path, [&](std::ostream& out) { out << contents; });
}

/// Runs `work` in a child process. Returns its exit code, or minus the signal that ended it.
template <class Work>
int in_child(const Work& work) {
  const pid_t child = ::fork();
  if (child == 0) [&]() noexcept { ::_exit(work()); }();
  int status = 0;
  REQUIRE((child > 0 && ::waitpid(child, &status, 0) == child));
  return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
}

/// Saves in a child process whose files end at `limit` bytes, where `handler` gets a signal.
int save_up_to(rlim_t limit, void (*handler)(int), const std::string& path) {
  const Recommender<>& large = shop();
  return in_child([&] {
    const rlimit limits{limit, limit};
    ::setrlimit(RLIMIT_FSIZE, &limits);
    std::signal(SIGXFSZ, handler);
    try {
      store::save(large, path);
    } catch (const Error& error) {
      return error.what() == "cannot write " + path + ": File too large" ? 1 : 2;
    }
    return 0;
  });
}

}  // namespace

TEST_CASE("small and large writes arrive in order, and only once all is written") {
  const Scratch folder;
  put(folder / "page", "old");
  std::string expected;
  store::replace_file(folder / "page", [&](std::ostream& out) {
    for (std::size_t size = 1; size < 400'000; size += size / 2 + 1) {
      const std::string part(size, static_cast<char>('a' + size % 26));
      out << part << '\xff';
      expected += part + '\xff';
    }
    out.flush();
    CHECK(contents_of(folder / "page") == "old");
  });
  CHECK((contents_of(folder / "page") == expected));
  CHECK(folder.entries() == 1);
}

TEST_CASE("an exception or a failed stream leaves the old file and nothing else") {
  const Scratch folder;
  put(folder / "page", "old");
  const auto throwing = [](std::ostream& out) {
    out << "new" << std::flush;
    throw std::logic_error("stop");
  };
  CHECK_THROWS_AS(store::replace_file(folder / "page", throwing), std::logic_error);
  CHECK_THROWS_AS(store::replace_file(folder / "other", throwing), std::logic_error);
  const auto failing = [](std::ostream& out) { out.setstate(std::ios::failbit); };
  CHECK_THROWS_AS(store::replace_file(folder / "page", failing), Error);
  CHECK(contents_of(folder / "page") == "old");
  CHECK(folder.entries() == 1);
}

TEST_CASE("a full disk or a kill during a save leaves the old model whole") {
  const Scratch folder;
  const std::string path = folder / "shop.model";
  store::save(tiny_shop(), path);
  const rlim_t size = bytes_of(shop()).size();
  for (const rlim_t limit : {rlim_t{0}, size / 2, size - 1}) {
    CAPTURE(limit);
    const std::ptrdiff_t entries = folder.entries();
    CHECK(save_up_to(limit, SIG_IGN, path) == 1);
    CHECK(folder.entries() == entries);
    CHECK(save_up_to(limit, [](int) { std::raise(SIGKILL); }, path) == -SIGKILL);
    CHECK((contents_of(path) == bytes_of(tiny_shop())));
  }
  CHECK(save_up_to(size, SIG_IGN, path) == 0);
  CHECK((contents_of(path) == bytes_of(shop())));
}

TEST_CASE("a stream that fails is an error") {
  std::ofstream unopened;
  CHECK_THROWS_WITH_AS(store::save(tiny_shop(), unopened), Contains("not be written"), Error);
}

TEST_CASE("a file keeps its permissions, and a new one follows the umask") {
  const Scratch folder;
  const mode_t mask = ::umask(027);
  put(folder / "page", "old");
  CHECK(fs::status(folder / "page").permissions() == fs::perms{0640});
  for (const fs::perms kept : {fs::perms{0600}, fs::perms{0666}, fs::perms{0444}}) {
    fs::permissions(folder / "page", kept);
    put(folder / "page", "new");
    CHECK(fs::status(folder / "page").permissions() == kept);
  }
  ::umask(mask);
}

TEST_CASE("symbolic links are followed, also to where no file is yet") {
  const Scratch folder;
  fs::create_directory(folder / "releases");
  fs::create_symlink(folder / "releases/latest", folder / "page");
  fs::create_symlink("third", folder / "releases/latest");
  for (const char* contents : {"old", "new"}) {
    put(folder / "page", contents);
    CHECK(contents_of(folder / "releases/third") == contents);
    CHECK(fs::is_symlink(folder / "page"));
  }
  fs::create_symlink("loop", folder / "loop");
  CHECK_THROWS_WITH_AS(put(folder / "loop", ""), Contains("symbolic link"), Error);
}

TEST_CASE("a path that cannot be written is named with the cause") {
  const Scratch folder;
  CHECK_THROWS_WITH_AS(put(folder / "no/page", ""), Contains("no/page: No such file"), Error);
  CHECK_THROWS_WITH_AS(put(folder.path, ""), Contains("Is a directory"), Error);
  CHECK_THROWS_WITH_AS(put("", ""), Contains("No such file"), Error);
  CHECK(folder.entries() == 0);
  CHECK_NOTHROW(put(folder / std::string(255, 'x'), "the longest name"));
}

TEST_CASE("what is no regular file, such as a FIFO, is written to and stays what it is") {
  const Scratch folder;
  const std::string path = folder / "fifo";
  REQUIRE(::mkfifo(path.c_str(), 0600) == 0);
  const int reader = ::open(path.c_str(), O_RDONLY | O_NONBLOCK);
  put(path, "through");
  std::array<char, 16> got{};
  CHECK(::read(reader, got.data(), got.size()) == 7);
  CHECK(std::string(got.data()) == "through");
  CHECK(fs::is_fifo(path));
  ::close(reader);
}

TEST_CASE("standard output that is sent to a file is added to, not replaced") {
  const Scratch folder;
  const std::string path = folder / "log";
  put(path, "first ");
  const int code = in_child([&] {
    ::dup2(::open(path.c_str(), O_WRONLY | O_APPEND), STDOUT_FILENO);
    put("/dev/stdout", "second ");
    put("/dev/fd/1", "third");
    return 0;
  });
  CHECK(code == 0);
  CHECK(contents_of(path) == "first second third");
}
