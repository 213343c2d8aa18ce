#include "browser.hpp"

#include <fcntl.h>
#include <httplib.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <thread>

namespace report_test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

std::string on_path(const std::string& program) {
  const char* const path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (const fs::path file = fs::path(folder) / program; access(file.c_str(), X_OK) == 0)
      return file.string();
  }
  throw std::runtime_error(program + " is not on PATH; ./dev test installs it");
}

template <class Condition>
bool wait_for(const Condition& holds) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  while (!holds()) {
    if (std::chrono::steady_clock::now() > end) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return true;
}

/// Starts chromedriver on a free port of the loopback interface.
pid_t spawn_driver(const fs::path& log) {
  std::string program = on_path("chromedriver");
  std::string port = "--port=0";
  const std::array<char*, 3> arguments{program.data(), port.data(), nullptr};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0600);
  pid_t driver = 0;
  const int error =
      posix_spawn(&driver, program.c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::runtime_error("cannot start " + program);
  return driver;
}

httplib::Client client_of(int port) {
  httplib::Client client("127.0.0.1", port);
  client.set_read_timeout(120);
  return client;
}

/// The port that chromedriver has announced, or 0.
int port_in(const fs::path& log) {
  const std::string mark = "started successfully on port ";
  std::ifstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    if (const std::size_t at = line.find(mark); at != std::string::npos && line.ends_with('.'))
      return std::stoi(line.substr(at + mark.size()));
  }
  return 0;
}

}  // namespace

Browser::Browser() {
  std::string folder = (fs::temp_directory_path() / "shoprec-report-XXXXXX").string();
  if (mkdtemp(folder.data()) == nullptr) throw std::runtime_error("cannot make " + folder);
  folder_ = folder;
  try {
    start();
  } catch (...) {
    stop();
    throw;
  }
}

Browser::~Browser() {
  client_of(port_).Delete(session_);  // This closes Chromium.
  stop();
}

void Browser::start() {
  json flags{"--headless",
             "--disable-gpu",
             "--disable-quic",
             "--disable-dev-shm-usage",
             "--no-first-run",
             "--disable-background-networking",
             "--disable-component-update",
             "--disable-sync",
             "--host-resolver-rules=MAP * ~NOTFOUND",
             "--user-data-dir=" + (folder_ / "profile").string()};
  if (geteuid() == 0) flags.push_back("--no-sandbox");  // Chromium refuses root otherwise.
  const json wanted{{"goog:chromeOptions", {{"binary", on_path("chromium")}, {"args", flags}}},
                    {"goog:loggingPrefs", {{"browser", "ALL"}, {"performance", "ALL"}}}};
  const fs::path log = folder_ / "driver.log";
  driver_ = spawn_driver(log);
  if (!wait_for([&] { return port_in(log) != 0; }))
    throw std::runtime_error("chromedriver did not start");
  port_ = port_in(log);
  const json session = post("", {{"capabilities", {{"alwaysMatch", wanted}}}});
  session_ += "/" + session.at("sessionId").get<std::string>();
  post("/url", {{"url", "about:blank"}});  // The start page makes requests of its own.
}

void Browser::stop() {
  if (driver_ > 0) {
    kill(driver_, SIGTERM);
    waitpid(driver_, nullptr, 0);
  }
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

json Browser::post(const std::string& path, const json& body) {
  const httplib::Result reply =
      client_of(port_).Post(session_ + path, body.dump(), "application/json");
  if (!reply) throw std::runtime_error(path + ": " + httplib::to_string(reply.error()));
  if (reply->status != 200) throw std::runtime_error(path + ": " + reply->body);
  return json::parse(reply->body).at("value");
}

void Browser::devtools(const std::string& command, const json& parameters) {
  post("/goog/cdp/execute", {{"cmd", command}, {"params", parameters}});
}

std::string Browser::element(const std::string& selector) {
  const json found = post("/element", {{"using", "css selector"}, {"value", selector}});
  return "/element/" + found.front().get<std::string>();
}

void Browser::open(const std::string& page, const View& view) {
  const fs::path file = folder_ / (std::to_string(++pages_) + ".html");
  std::ofstream(file, std::ios::binary) << page;
  devtools("Emulation.setDeviceMetricsOverride",
           {{"width", view.width}, {"height", 800}, {"deviceScaleFactor", 1}, {"mobile", false}});
  const json scheme{{"name", "prefers-color-scheme"}, {"value", view.dark ? "dark" : "light"}};
  devtools("Emulation.setEmulatedMedia", {{"features", json::array({scheme})}});
  devtools("Emulation.setScriptExecutionDisabled", {{"value", !view.script}});
  noise();
  url_ = "file://" + file.string();
  post("/url", {{"url", url_}});
}

void Browser::click(const std::string& selector) {
  post(element(selector) + "/click", json::object());
}

void Browser::press(const std::vector<std::string>& keys) {
  json steps = json::array();
  for (const std::string& key : keys) {
    for (const char* type : {"keyDown", "keyUp"}) steps.push_back({{"type", type}, {"value", key}});
  }
  const json keyboard{{"type", "key"}, {"id", "keyboard"}, {"actions", steps}};
  post("/actions", {{"actions", json::array({keyboard})}});
}

void Browser::type(const std::string& selector, const std::string& text) {
  const std::string input = element(selector);
  post(input + "/clear", json::object());
  post(input + "/value", {{"text", text}});
}

void Browser::back() { post("/back", json::object()); }

json Browser::value(const std::string& expression) {
  return post("/execute/sync", {{"script", "return " + expression}, {"args", json::array()}});
}

bool Browser::becomes(const std::string& expression) {
  return wait_for([&] { return value(expression) == true; });
}

std::vector<std::string> Browser::texts(const std::string& selector) {
  return value("[...document.querySelectorAll(" + json(selector).dump() +
               ")].map((node) => node.textContent)");
}

std::vector<std::string> Browser::noise() {
  std::vector<std::string> noise;
  for (const json& entry : post("/se/log", {{"type", "browser"}}))
    noise.push_back(entry.at("message"));
  for (const json& entry : post("/se/log", {{"type", "performance"}})) {
    const json event = json::parse(entry.at("message").get<std::string>()).at("message");
    if (event.at("method") != "Network.requestWillBeSent") continue;
    const std::string url = event.at("params").at("request").at("url");
    if (url != url_) noise.push_back("request for " + url);
  }
  return noise;
}

}  // namespace report_test
