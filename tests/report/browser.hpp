#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

namespace report_test {

/// Headless Chromium behind chromedriver, both from PATH. Whatever fails throws. Elements are
/// named by CSS selectors.
class Browser {
 public:
  Browser();
  ~Browser();
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;

  /// How a page is looked at.
  struct View {
    int width = 1280;
    bool dark = false;
    bool script = true;
  };

  /// Writes the page to a file and opens that.
  void open(const std::string& page, const View& view);
  void click(const std::string& selector);
  /// Presses each key in turn, wherever the focus is.
  void press(const std::vector<std::string>& keys);
  /// Replaces the text of an input.
  void type(const std::string& selector, const std::string& text);
  void back();

  /// The value of a JavaScript expression.
  nlohmann::json value(const std::string& expression);
  /// Whether an expression becomes true within some seconds.
  bool becomes(const std::string& expression);
  /// The text of each match.
  std::vector<std::string> texts(const std::string& selector);
  /// What the console has shown since the page was opened, and every request but for the page.
  std::vector<std::string> noise();

 private:
  void start();
  void stop();
  nlohmann::json post(const std::string& path, const nlohmann::json& body);
  void devtools(const std::string& command, const nlohmann::json& parameters);
  std::string element(const std::string& selector);

  std::filesystem::path folder_;
  pid_t driver_ = 0;
  int port_ = 0;
  std::string session_ = "/session";
  std::string url_;
  int pages_ = 0;
};

}  // namespace report_test
