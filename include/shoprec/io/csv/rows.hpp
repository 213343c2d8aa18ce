#pragma once

#include <csv.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>
#include <string>
#include <string_view>
#include <vector>

#include <shoprec/io/csv/cells.hpp>

namespace shoprec::csv {

/// The most bytes in one row, and so in one cell.
inline constexpr std::size_t max_row_bytes = std::size_t{16} << 20U;
/// The most cells in one row.
inline constexpr std::size_t max_columns = 20'000;

namespace detail {

/// The index of a column that the table does not have.
inline constexpr std::size_t no_column = npos;

/// The cells of one row, borrowed from its parser.
struct Row {
  const char* bytes = nullptr;
  const std::uint32_t* bounds = nullptr;
  std::size_t size = 0;
  std::uint64_t line = 0;

  [[nodiscard]] std::string_view raw(std::size_t column) const {
    if (column >= size) return {};
    return {bytes + bounds[column], bounds[column + 1] - bounds[column]};
  }
  [[nodiscard]] std::string_view operator[](std::size_t column) const {
    return cleaned(raw(column));
  }
  /// A cell that holds text, where NaN is a data frame's word for none.
  [[nodiscard]] std::string_view word(std::size_t column) const {
    const std::string_view cell = (*this)[column];
    return is_nan(cell) ? std::string_view() : cell;
  }
};

/// Feeds blocks of text to libcsv and keeps the rows that each completes, empty ones aside.
class RowParser {
 public:
  explicit RowParser(char separator) : separator_(separator) {
    csv_init(parser_.get(), strict);
    csv_set_delim(parser_.get(), static_cast<unsigned char>(separator));
    csv_set_blk_size(parser_.get(), std::size_t{1} << 16U);
  }

  /// Replaces the rows. After a fault the rows before it stand, and nothing more may be parsed.
  void parse(std::string_view block, bool last) {
    make_room(block.size());
    may_span_lines_ = parser_->quoted != 0 || block.find('"') != npos;
    while (fault_.empty()) {
      block.remove_prefix(feed(block));
      if (block.empty()) break;
      pass_stray_quote(block);
    }
    if (fault_.empty() && is_over_limit(first_cell_, cells_, parser_->entry_pos)) refuse_size();
    if (last && fault_.empty() && csv_fini(parser_.get(), on_cell, on_row, this) != 0)
      fault_ = "a quote is opened and never closed";
  }

  [[nodiscard]] std::size_t size() const { return row_count_; }
  [[nodiscard]] Row operator[](std::size_t row) const {
    const Place& place = rows_[row];
    return {bytes_.data(), &bounds_[place.first_cell], place.size, place.line};
  }

  [[nodiscard]] char separator() const { return separator_; }
  /// The line on which the row under way began.
  [[nodiscard]] std::uint64_t line() const { return line_; }
  /// What is wrong with that row, if anything.
  [[nodiscard]] const std::string& fault() const { return fault_; }
  /// The line of a last row that has no line end, or 0.
  [[nodiscard]] std::uint64_t open_line() const { return open_line_; }

 private:
  static constexpr unsigned char lenient = CSV_REPALL_NL;
  static constexpr unsigned char strict = CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI;

  struct Place {
    std::uint32_t first_cell = 0;
    std::uint32_t size = 0;
    std::uint64_t line = 0;
  };
  struct Free {
    void operator()(csv_parser* parser) const {
      csv_free(parser);
      std::default_delete<csv_parser>()(parser);
    }
  };

  /// Moves the row under way to the front and allocates for the worst case, so that nothing is
  /// thrown through libcsv's frames.
  void make_room(std::size_t block) {
    if (first_cell_ > 0) {
      const std::uint32_t start = bounds_[first_cell_];
      std::memmove(bytes_.data(), &bytes_[start], used_ - start);
      for (std::uint32_t at = first_cell_; at <= cells_; ++at)
        bounds_[at - first_cell_] = bounds_[at] - start;
      used_ -= start;
      cells_ -= first_cell_;
      first_cell_ = 0;
    }
    row_count_ = 0;
    bytes_.resize(std::max(bytes_.size(), used_ + parser_->entry_pos + block + 2));
    bounds_.resize(std::max(bounds_.size(), cells_ + block + 2));
    rows_.resize(std::max(rows_.size(), block / 2 + 2));
  }

  std::size_t feed(std::string_view block) {
    const char* const bytes = block.data();
    const std::size_t count = csv_parse(parser_.get(), bytes, block.size(), on_cell, on_row, this);
    if (csv_error(parser_.get()) == CSV_ENOMEM) throw std::bad_alloc();
    if (oversized_) refuse_size();
    return oversized_ ? block.size() : count;
  }

  /// Strict parsing stops at a quote within a cell. It is text, such as an inch mark, unless the
  /// cell has run over a line's end: then it is the next quote after one that was not closed.
  void pass_stray_quote(std::string_view& block) {
    if (parser_->quoted != 0) {
      const unsigned char* const cell = parser_->entry_buf;
      const auto ends_line = [](unsigned char c) { return c == '\n' || c == '\r'; };
      if (std::any_of(cell + checked_, cell + parser_->entry_pos, ends_line)) {
        fault_ = "a quote is opened and not closed where its cell ends";
        return;
      }
      checked_ = parser_->entry_pos;
      // Feeds do not quote, so "Classic" mug is the whole text. libcsv has no call to say so.
      if (separator_ == '\t' && block.front() != '"') {
        parser_->quoted = 0;
        bytes_[used_++] = '"';
      }
    }
    csv_set_opts(parser_.get(), lenient);
    block.remove_prefix(feed(block.substr(0, 1)));
    csv_set_opts(parser_.get(), strict);
  }

  [[nodiscard]] bool is_over_limit(std::uint32_t first, std::uint32_t end, std::size_t more) const {
    return end - first > max_columns || bounds_[end] - bounds_[first] + more > max_row_bytes;
  }

  void refuse_size() {
    fault_ = cells_ - first_cell_ > max_columns
                 ? text("a row is limited to ", max_columns, " columns")
                 : text("a row or a cell is limited to ", max_row_bytes >> 20U, " MiB",
                        parser_->quoted != 0 ? "; is a quote not closed?" : "");
  }

  static void on_cell(void* cell, std::size_t size, void* parser) noexcept {
    RowParser& self = *static_cast<RowParser*>(parser);
    char* const to = &self.bytes_[self.used_];
    self.used_ += static_cast<std::uint32_t>(size);
    self.bounds_[++self.cells_] = self.used_;
    self.checked_ = 0;
    std::memcpy(to, cell, size);
    if (self.may_span_lines_) self.inner_lines_ += count_lines({to, size});
  }

  static std::size_t count_lines(std::string_view cell) {
    if (std::ranges::none_of(cell, [](char c) { return c == '\n' || c == '\r'; })) return 0;
    return static_cast<std::size_t>(
        std::max(std::ranges::count(cell, '\n'), std::ranges::count(cell, '\r')));
  }

  static void on_row(int ending, void* parser) noexcept {
    RowParser& self = *static_cast<RowParser*>(parser);
    self.oversized_ = self.oversized_ || self.is_over_limit(self.first_cell_, self.cells_, 0);
    if (self.oversized_) return;
    const std::uint32_t size = self.cells_ - self.first_cell_;
    if (self.used_ > self.bounds_[self.first_cell_]) {
      self.rows_[self.row_count_++] = {self.first_cell_, size, self.line_};
      if (ending == -1) self.open_line_ = self.line_;
    }
    if (size > 0 || ending != '\n' || self.last_ending_ != '\r')
      self.line_ += 1 + self.inner_lines_;
    self.first_cell_ = self.cells_;
    self.inner_lines_ = 0;
    self.last_ending_ = ending;
  }

  std::unique_ptr<csv_parser, Free> parser_{new csv_parser{}};
  char separator_;
  std::vector<char> bytes_;
  std::vector<std::uint32_t> bounds_{0};
  std::vector<Place> rows_;
  std::uint32_t used_ = 0;
  std::uint32_t cells_ = 0;
  std::uint32_t first_cell_ = 0;
  std::size_t row_count_ = 0;
  std::size_t checked_ = 0;
  std::uint64_t line_ = 1;
  std::uint64_t inner_lines_ = 0;
  std::uint64_t open_line_ = 0;
  int last_ending_ = 0;
  bool may_span_lines_ = false;
  bool oversized_ = false;
  std::string fault_;
};

}  // namespace detail
}  // namespace shoprec::csv
