#include "service.hpp"

#include <charconv>
#include <fstream>
#include <memory>
#include <mutex>
#include <nlohmann/json.hpp>
#include <vector>

#include <shoprec/io/store.hpp>
#include <shoprec/live_recommender.hpp>

namespace {

using httplib::Request;
using httplib::Response;
using nlohmann::json;

constexpr std::size_t max_k = 100;

// Stock travels with the model, so one swap changes both.
shoprec::Recommender<> load(const std::string& model_path, const std::string& sold_out_path) {
  std::ifstream file(sold_out_path);
  std::vector<std::string> sold_out;
  for (std::string line; std::getline(file, line);)
    sold_out.push_back(line.substr(0, line.find('\r')));
  if (!file.eof()) throw shoprec::Error("cannot read " + sold_out_path);
  return shoprec::store::load(model_path).with({.exclude = std::move(sold_out)});
}

void reply(Response& response, int status, const json& body) {
  response.status = status;  // An id need not be UTF-8, and JSON must be.
  response.set_content(body.dump(-1, ' ', false, json::error_handler_t::replace),
                       "application/json");
}

void answer(const shoprec::Recommender<>& shop, const Request& request, Response& response) {
  shoprec::ListOptions options;
  const std::string k = request.has_param("k") ? request.get_param_value("k") : "10";
  const auto [end, error] = std::from_chars(k.data(), k.data() + k.size(), options.count);
  if (error != std::errc{} || end != k.data() + k.size() || options.count > max_k)
    return reply(response, 400, {{"error", "k must be from 0 to " + std::to_string(max_k)}});

  std::vector<std::string_view> seen;
  for (const auto& [name, value] : request.params) {
    if (name == "item") seen.push_back(value);
  }
  const bool is_page = request.path == "/related";
  if (is_page && seen.size() != 1) return reply(response, 400, {{"error", "give one item"}});

  thread_local shoprec::Buffer buffer;
  const auto& list =
      is_page ? shop.related(buffer, seen[0], options) : shop.recommend(buffer, seen, options);
  json body{{"items", json::array()}, {"unknown", list.unknown}};
  for (const auto& entry : list)
    body["items"].push_back(
        {{"item", entry.item}, {"score", entry.score}, {"basis", name_of(entry.basis)}});
  reply(response, 200, body);
}

}  // namespace

void add_shop_routes(httplib::Server& server, const std::string& model_path,
                     const std::string& sold_out_path) {
  const auto live = std::make_shared<shoprec::LiveRecommender<>>(load(model_path, sold_out_path));
  const auto reloading = std::make_shared<std::mutex>();  // An older file must not finish last.
  server.Get("/related|/recommend", [live](const Request& request, Response& response) {
    answer(live->current(), request, response);
  });
  server.Post("/reload", [=](const Request& /*request*/, Response& response) {
    try {
      const std::scoped_lock lock(*reloading);
      live->replace(load(model_path, sold_out_path));
      reply(response, 200, {{"items", live->current().ids().size()}});
    } catch (const shoprec::Error& error) {  // The old model stays.
      reply(response, 500, {{"error", error.what()}});
    }
  });
  server.set_tcp_nodelay(true).set_keep_alive_max_count(1000).set_payload_max_length(1024);
  // The default, SO_REUSEPORT, would let a second copy take half the requests unnoticed.
  server.set_socket_options([](socket_t socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
}
