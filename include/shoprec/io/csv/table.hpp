#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <shoprec/data/item_ids.hpp>
#include <shoprec/io/csv/header.hpp>
#include <shoprec/io/csv/input.hpp>
#include <shoprec/io/csv/names.hpp>
#include <shoprec/io/csv/report.hpp>
#include <shoprec/io/csv/rows.hpp>

namespace shoprec::csv::detail {

/// A file as a header and a stream of rows. No message of a table or its readers repeats a cell
/// that could be personal, nor a first row that is not known to be a header.
class Table {
 public:
  /// `asked` holds the column names that options give.
  explicit Table(Input input, std::span<const std::string> asked = {}, bool may_have_header = true)
      : report_{.file = input.name()}, blocks_(std::move(input)) {
    std::string start;
    while (start.size() < sample_bytes && !blocks_.ended()) start += blocks_.next();
    if (start.starts_with(byte_order_mark)) start.erase(0, byte_order_mark.size());
    std::vector<std::string> spellings;
    for (const std::string& name : asked) {
      if (name.empty() || name == "none") continue;
      spellings.push_back(lower_case(name));
      if (!folded(name).empty()) spellings.push_back(folded(name));
    }
    const Heading heading = find_heading(start, spellings);
    rows_ = RowParser(heading.separator);
    parse(start);
    if (blocks_.invalid()) check_fault();
    if (may_have_header && heading.row < rows_.size()) take_header(heading.row);
    while (rows_.size() == 0 && refill()) {
    }
    if (!has_header()) check_fault();
  }

  [[nodiscard]] bool has_header() const { return !names_.empty(); }
  [[nodiscard]] bool is_empty() const { return rows_.size() == 0; }
  [[nodiscard]] char separator() const { return rows_.separator(); }
  [[nodiscard]] std::size_t width() const { return names_.size(); }
  [[nodiscard]] const std::string& name(std::size_t column) const { return names_[column]; }
  [[nodiscard]] const std::string& key(std::size_t column) const { return keys_[column]; }
  [[nodiscard]] std::string quoted(std::size_t column) const {
    return text('\'', printable(names_[column]), '\'');
  }
  [[nodiscard]] Report& report() { return report_; }
  [[nodiscard]] const Report& report() const { return report_; }

  /// The rows of about the first megabyte, until next() is called.
  [[nodiscard]] std::vector<Row> sample() const {
    std::vector<Row> rows;
    for (std::size_t row = next_; row < rows_.size(); ++row) {
      if (rows_[row].size >= width_ && !repeats_header(rows_[row])) rows.push_back(rows_[row]);
    }
    return rows;
  }

  /// Moves `row` on; false at the end. Its cells are valid until the next call.
  bool next(Row& row) {
    while (next_ < rows_.size() || refill()) {
      if (next_ == rows_.size()) continue;
      row = rows_[next_++];
      ++report_.rows;
      if (row.size != width_ && width_ > 0) check_width(row);
      if (row.raw(width_ - 1).size() != last_name_.size() || !repeats_header(row)) return true;
      skip("the header again", row.line);
    }
    return false;
  }

  void skip(std::string_view reason, std::uint64_t line) { count_skip(report_, reason, line); }

  /// Enters a column in the report, if there is one.
  std::size_t use(std::string_view role, std::size_t column) {
    if (column != no_column) report_.columns.push_back({std::string(role), names_[column]});
    return column;
  }

  /// A cell that serves as an id.
  [[nodiscard]] std::string_view id(const Row& row, std::size_t column) const {
    const std::string_view cell = row.word(column);
    if (cell.size() > max_id_bytes) refuse_id(row.line);
    return cell;
  }

  [[noreturn]] void refuse_id(std::uint64_t line) const {
    fail_at(line, "an id is limited to ", max_id_bytes, " bytes");
  }

  /// Throws an Error that begins with the file and the line.
  template <class... Parts>
  [[noreturn]] void fail_at(std::uint64_t line, const Parts&... parts) const {
    fail(text(printable(report_.file), ", line ", line, ": ", parts...));
  }
  /// The same for a fault of the whole file.
  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... parts) const {
    fail(text(printable(report_.file), ": ", parts...));
  }

 private:
  static constexpr std::size_t sample_bytes = std::size_t{1} << 20U;
  static constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

  void parse(std::string_view block) {
    rows_.parse(block, blocks_.ended() && !blocks_.invalid());
    next_ = 0;
    if (rows_.open_line() > 0) {
      report_.notes.push_back(text("line ", rows_.open_line(),
                                   ", the last, has no line end: check that the file is not cut"));
    }
  }

  void check_fault() const {
    if (blocks_.invalid())
      fail_at(rows_.line(), "the text is not UTF-8; save or export the file as CSV in UTF-8");
    if (!rows_.fault().empty()) fail_at(rows_.line(), rows_.fault());
  }

  bool refill() {
    check_fault();
    if (blocks_.ended()) return false;
    parse(blocks_.next());
    return true;
  }

  void take_header(std::size_t index) {
    const Row header = rows_[index];
    for (std::size_t column = 0; column < header.size; ++column) {
      names_.emplace_back(unguarded(trimmed(header.raw(column))));
      keys_.push_back(key_of(names_.back()));
    }
    while (names_.back().empty()) names_.pop_back();
    width_ = names_.size();
    last_name_ = header.raw(width_ - 1);
    header_size_ = header.size;
    next_ = index + 1;
    if (index > 0) report_.notes.push_back(text("the header is on line ", header.line));
  }

  /// As where exports were joined end to end.
  [[nodiscard]] bool repeats_header(const Row& row) const {
    return width_ > 1 && row.raw(width_ - 1) == last_name_ &&
           trimmed(row.raw(0)).ends_with(names_[0]) &&
           trimmed(row.raw(width_ / 2)) == names_[width_ / 2];
  }

  /// Empty cells past the last named column do no harm.
  void check_width(const Row& row) const {
    std::size_t size = row.size;
    while (size > header_size_ && trimmed(row.raw(size - 1)).empty()) --size;
    if (size >= width_ && size <= header_size_) return;
    fail_at(row.line, "the row has ", counted(row.size, "cell"), ", but the header has ", width_,
            size < width_ && row.line == rows_.open_line() ? "; the file seems to be cut" : "");
  }

  Report report_;
  TextBlocks blocks_;
  RowParser rows_{','};
  std::size_t next_ = 0;
  std::vector<std::string> names_;
  std::vector<std::string> keys_;
  std::string last_name_;
  std::size_t width_ = 0;
  std::size_t header_size_ = 0;
};

}  // namespace shoprec::csv::detail
