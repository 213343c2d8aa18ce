// Starts the service on a free port of the loopback interface, and uses it.
#include <filesystem>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>
#include <thread>

#include <shoprec/fit.hpp>
#include <shoprec/io/store.hpp>

#include "service.hpp"

int main() {
  const std::string model = "test.model";
  const std::string sold_out = "test_sold_out.txt";
  const auto train = [&](const std::vector<std::vector<std::string>>& baskets) {
    shoprec::store::save(shoprec::fit(baskets, {.method = shoprec::Method::counts}), model);
  };
  train({{"mug", "tea"}, {"mug", "tea", "jam"}, {"cup"}});
  std::ofstream(sold_out) << "cup\r\n";

  httplib::Server server;
  add_shop_routes(server, model, sold_out);
  const int port = server.bind_to_any_port("127.0.0.1");
  if (port < 0) return 1;
  std::thread serving([&] { server.listen_after_bind(); });
  httplib::Client client("127.0.0.1", port);

  // A reply is summed up as its status, its items, and its unknown ids after a question mark.
  int failures = 0;
  const auto expect = [&](const std::string& path, const std::string& expected) {
    const auto reply = path == "/reload" ? client.Post(path, "-", "text/plain") : client.Get(path);
    std::string got = reply ? std::to_string(reply->status) : "no reply";
    if (got == "200" && path != "/reload") {
      const auto body = nlohmann::json::parse(reply->body);
      for (const auto& entry : body.at("items")) got += ' ' + entry.at("item").get<std::string>();
      for (const auto& id : body.at("unknown")) got += " ?" + id.get<std::string>();
    }
    if (got == expected) return;
    std::cerr << path << ": " << got << ", not " << expected << '\n';
    ++failures;
  };
  expect("/related?item=mug", "200 tea jam");
  expect("/related?item=mug&k=1", "200 tea");
  expect("/recommend?item=mug&item=%22%FF&item=tea", "200 jam ?\"\uFFFD");
  expect("/recommend?k=2", "200 mug tea");
  expect("/related", "400");
  for (const char* k : {"101", "-1", "3x", "99999999999999999999"})
    expect(std::string("/related?item=mug&k=") + k, "400");
  expect("/other", "404");

  train({{"mug", "cup"}, {"mug", "cup", "jam"}, {"tea"}});
  std::ofstream(sold_out) << "jam\n";
  expect("/related?item=mug", "200 tea jam");
  expect("/reload", "200");
  expect("/related?item=mug", "200 cup tea");

  std::filesystem::remove(sold_out);
  expect("/reload", "500");
  std::ofstream(sold_out) << "";
  std::filesystem::resize_file(model, std::filesystem::file_size(model) / 2);
  expect("/reload", "500");
  expect("/related?item=mug", "200 cup tea");

  server.stop();
  serving.join();
  return failures == 0 ? 0 : 1;
}
