#pragma once

#include <string>
#include <string_view>

#include <shoprec/ranking/answer.hpp>

namespace cli {

using Answer = shoprec::Answer<std::string>;

/// Whose list it is.
struct Subject {
  std::string_view name{};  ///< An item or a session.
  std::string_view user{};  ///< The session's, where ListLayout::users asks for it.
};

/// The columns of lists: SUBJECT,rank,ENTRY,score,basis, and then those asked for.
struct ListLayout {
  std::string subject{};
  std::string entry{};
  bool reasons = false;
  bool users = false;
};

/// The first line of CSV.
std::string csv_header(const ListLayout& layout);
/// Appends a row for each entry.
void append_csv(std::string& out, const ListLayout& layout, Subject subject, const Answer& list);
/// Appends a line for each entry.
void append_json(std::string& out, const ListLayout& layout, Subject subject, const Answer& list);
/// A reason in words.
std::string in_words(const shoprec::Reason<std::string>& reason);

}  // namespace cli
