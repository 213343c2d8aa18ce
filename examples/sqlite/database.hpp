// As much of a wrapper around SQLite as the example needs.
#pragma once

#include <sqlite3.h>

#include <cstddef>
#include <iterator>
#include <memory>
#include <stdexcept>
#include <string_view>

class Database {
 public:
  explicit Database(const char* path) {
    sqlite3* opened = nullptr;
    const int status = sqlite3_open_v2(path, &opened, SQLITE_OPEN_READWRITE, nullptr);
    handle_.reset(opened);
    check(status);
    sqlite3_busy_timeout(opened, 5000);
  }

  void run(const char* sql) const { check(sqlite3_exec(get(), sql, nullptr, nullptr, nullptr)); }
  void check(int status) const {
    if (status != SQLITE_OK) throw std::runtime_error(sqlite3_errmsg(get()));
  }
  [[nodiscard]] sqlite3* get() const { return handle_.get(); }

 private:
  std::unique_ptr<sqlite3, decltype(&sqlite3_close)> handle_{nullptr, sqlite3_close};
};

class Statement {
 public:
  Statement(const Database& database, const char* sql) : database_(&database) {
    sqlite3_stmt* prepared = nullptr;
    database.check(sqlite3_prepare_v2(database.get(), sql, -1, &prepared, nullptr));
    handle_.reset(prepared);
  }

  // Whether there is another row.
  bool step() {
    const int status = sqlite3_step(handle_.get());
    if (status != SQLITE_ROW) database_->check(sqlite3_reset(handle_.get()));
    return status == SQLITE_ROW;
  }

  // Runs the statement with these parameters.
  void run(const auto&... values) {
    int place = 0;
    (database_->check(bind(++place, values)), ...);
    step();
  }

  // Valid until the next step. NULL is an empty text.
  [[nodiscard]] std::string_view text(int column) const {
    const auto* bytes = reinterpret_cast<const char*>(sqlite3_column_text(handle_.get(), column));
    return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(handle_.get(), column))};
  }
  [[nodiscard]] double number(int column) const {
    return sqlite3_column_double(handle_.get(), column);
  }

 private:
  int bind(int place, double value) { return sqlite3_bind_double(handle_.get(), place, value); }
  int bind(int place, std::string_view value) {
    return sqlite3_bind_text64(handle_.get(), place, value.data(), value.size(), SQLITE_TRANSIENT,
                               SQLITE_UTF8);
  }

  const Database* database_;
  std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> handle_{nullptr, sqlite3_finalize};
};

// A query's rows as a single-pass range, which is all that a source has to be.
template <class Row>
struct Cursor {
  Statement statement;
  Row (*read)(const Statement&);

  struct Iterator {
    using value_type = Row;
    using difference_type = std::ptrdiff_t;
    Cursor* cursor;
    bool has_row;

    Row operator*() const { return cursor->read(cursor->statement); }
    Iterator& operator++() { return *this = cursor->begin(); }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t /*end*/) const { return !has_row; }
  };

  Iterator begin() { return {this, statement.step()}; }
  std::default_sentinel_t end() { return {}; }
};
