// A shop's recommendations over HTTP. It only loads and answers, and has no authentication.
#include <charconv>
#include <cstdint>
#include <iostream>
#include <stdexcept>
#include <string>

#include "service.hpp"

int main(int argc, char** argv) try {
  const std::string given = argc > 3 ? argv[3] : "8080";
  const std::string host = argc > 4 ? argv[4] : "127.0.0.1";
  std::uint16_t port = 0;
  std::from_chars(given.data(), given.data() + given.size(), port);
  if (argc < 3 || argc > 5 || std::to_string(port) != given) {
    std::cerr << "Usage: shop_service MODEL SOLD_OUT [PORT [HOST]]\nPort 0 is any free one.\n";
    return 2;
  }
  httplib::Server server;
  add_shop_routes(server, argv[1], argv[2]);
  const int bound = port == 0                         ? server.bind_to_any_port(host)
                    : server.bind_to_port(host, port) ? port
                                                      : -1;
  if (bound < 0) throw std::runtime_error("cannot listen on " + host + ':' + given);
  std::cout << "http://" << host << ':' << bound << '\n' << std::flush;
  return server.listen_after_bind() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "shop_service: " << error.what() << '\n';
  return 1;
}
