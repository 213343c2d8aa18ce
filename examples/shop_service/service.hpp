#pragma once

#include <httplib.h>

#include <string>

// Makes a server answer from a model file, less the ids on the lines of `sold_out_path`.
// Throws if either file is bad. The routes:
//
//   GET  /related?item=A&k=10
//   GET  /recommend?item=A&item=B&k=10   (oldest first)
//   POST /reload                         (reads both files again)
void add_shop_routes(httplib::Server& server, const std::string& model_path,
                     const std::string& sold_out_path);
