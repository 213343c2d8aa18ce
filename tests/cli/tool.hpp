#pragma once

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstddef>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include <doctest/doctest.h>

/// Runs the built tool as a user would.
namespace tool {

using Words = std::vector<std::string>;

inline Words split(const std::string& text, char separator) {
  Words parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

inline void check_holds(const std::string& text, const std::string& part) {
  CHECK_MESSAGE(text.find(part) != std::string::npos, "no '", part, "' in: ", text);
}

struct Result {
  int code = 0;
  std::string out{};
  std::string err{};

  /// The cells of one column below the header, with spaces between. No cell may be quoted.
  [[nodiscard]] std::string column(std::size_t place) const {
    REQUIRE_MESSAGE(code == 0, err);
    const Words lines = split(out, '\n');
    std::string cells;
    for (std::size_t line = 1; line < lines.size(); ++line)
      cells += (line > 1 ? " " : "") + split(lines[line] + ',', ',').at(place);
    return cells;
  }
  /// The items listed.
  [[nodiscard]] std::string items() const { return column(2); }
};

/// What the tool runs under. Files are in the folder.
struct Setting {
  std::string input = "/dev/null";
  int out = -1;  ///< A descriptor, in place of a file that is read back.
  int err = -1;
  rlim_t file_bytes = RLIM_INFINITY;
};

/// A temporary folder, in which the tool runs.
class Folder {
 public:
  Folder() { REQUIRE(mkdtemp(path_.data()) != nullptr); }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() { std::filesystem::remove_all(path_); }

  [[nodiscard]] std::string path(const std::string& name) const { return path_ + '/' + name; }
  void write(const std::string& name, std::string_view text) const {
    std::ofstream(path(name), std::ios::binary) << text;
  }
  [[nodiscard]] std::string read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(path(name), std::ios::binary).rdbuf();
    return text.str();
  }

  /// Spaces separate the command's words.
  [[nodiscard]] Result run(const std::string& command, const Setting& setting = {}) const {
    return finish(start(command, setting));
  }
  /// The same for a command that must succeed.
  Result ok(const std::string& command) const {
    Result result = run(command);
    REQUIRE_MESSAGE(result.code == 0, command, ": ", result.err);
    return result;
  }

  /// Both streams go to one pseudo-terminal, and come back as `out`.
  [[nodiscard]] Result on_terminal(const std::string& command) const {
    const int master = posix_openpt(O_RDWR | O_NOCTTY);
    REQUIRE((master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0));
    const int terminal = open(ptsname(master), O_RDWR | O_NOCTTY);
    const pid_t child = start(command, {.out = terminal, .err = terminal});
    close(terminal);
    std::string screen;
    std::array<char, 4096> block{};
    for (ssize_t size = 0; (size = ::read(master, block.data(), block.size())) > 0;)
      screen.append(block.data(), static_cast<std::size_t>(size));
    close(master);
    std::erase(screen, '\r');
    return {finish(child).code, screen};
  }

 private:
  [[nodiscard]] pid_t start(const std::string& command, const Setting& setting) const {
    Words words = split(command, ' ');
    words.insert(words.begin(), SHOPREC_TOOL);
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t at = 0; at < words.size(); ++at) arguments[at] = words[at].data();
    const pid_t child = fork();
    if (child != 0) return child;
    if (chdir(path_.c_str()) != 0) _exit(127);
    const int out = creat(".out", 0600);
    const int err = creat(".err", 0600);
    dup2(open(setting.input.c_str(), O_RDONLY), STDIN_FILENO);
    dup2(setting.out < 0 ? out : setting.out, STDOUT_FILENO);
    dup2(setting.err < 0 ? err : setting.err, STDERR_FILENO);
    const rlimit limit{setting.file_bytes, setting.file_bytes};
    setrlimit(RLIMIT_FSIZE, &limit);
    execv(arguments[0], arguments.data());
    _exit(127);
  }

  [[nodiscard]] Result finish(pid_t child) const {
    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".out"), read(".err")};
  }

  std::string path_ = (std::filesystem::temp_directory_path() / "shoprec-test-XXXXXX").string();
};

/// A log under way, in which each basket is a session of its own.
struct Baskets {
  std::string text = "session,item\n";
  int sessions = 0;

  void add(const Words& items, int times) {
    for (; times > 0; --times) {
      ++sessions;
      for (const std::string& item : items)
        text += "visit-" + std::to_string(sessions) + ',' + item + '\n';
    }
  }
};

/// A shop whose lists can be told by eye: a mug is in 40 baskets with tea, 20 with a spoon, 10 with
/// a tray and 5 with honey. Pens and ink, the bestsellers, go only with each other.
class TeaShop : public Folder {
 public:
  TeaShop() {
    Baskets log;
    log.add({"mug", "tea"}, 40);
    log.add({"mug", "spoon"}, 20);
    log.add({"mug", "tray"}, 10);
    log.add({"mug", "honey"}, 5);
    log.add({"pen", "ink"}, 300);
    log.add({"pen"}, 10);
    write("events.csv", log.text);
    write("items.csv",
          "item,title,brand,price\nmug,Blue mug,Potter,12\ntea,Green tea,Leaf,4\n"
          "spoon,Steel spoon,Smith,3\ntray,Oak tray,Smith,25\nhoney,Wild honey,Leaf,8\n"
          "pen,Fountain pen,Nib,40\nink,Black ink,Nib,6\n");
    ok("train events.csv --items items.csv --method counts -o shop.model");
  }
};

}  // namespace tool
