#include "list_format.hpp"

#include <algorithm>
#include <cstddef>

#include <shoprec/io/csv/output.hpp>

#include "console.hpp"
#include "json.hpp"

namespace cli {
namespace {

namespace csv = shoprec::csv;
using Reason = shoprec::Reason<std::string>;

std::string shared_text(const Reason& reason) {
  std::string text;
  for (const auto& [name, value] : reason.shared)
    text.append(text.empty() ? "" : "|").append(name).append("=").append(value);
  return text;
}

Json reason_json(const Reason& reason) {
  Json shared = Json::array();
  for (const auto& [name, value] : reason.shared)
    shared.push_back({{"attribute", name}, {"value", value}});
  return {{"because", reason.because ? Json(*reason.because) : Json()},
          {"count", reason.count},
          {"expected", reason.expected},
          {"shared", shared}};
}

}  // namespace

std::string csv_header(const ListLayout& layout) {
  return layout.subject + ",rank," + layout.entry + ",score,basis" +
         (layout.reasons ? ",because,count,expected,shared" : "") + (layout.users ? ",user" : "") +
         '\n';
}

void append_csv(std::string& out, const ListLayout& layout, Subject subject, const Answer& list) {
  std::string start;
  csv::append_cell(start, subject.name);
  start += ',';
  std::size_t rank = 0;
  for (const auto& entry : list) {
    out += start;
    csv::append_row(out, ++rank, entry.item, entry.score);
    out.back() = ',';
    out += name_of(entry.basis);
    if (const auto& reason = entry.reason) {
      out += ',';
      csv::append_row(out, reason->because.value_or(""), reason->count, reason->expected,
                      shared_text(*reason));
      out.pop_back();
    }
    if (layout.users) csv::append_cell(out += ',', subject.user);
    out += '\n';
  }
}

// An object for each line would take five times as long as joining its parts.
void append_json(std::string& out, const ListLayout& layout, Subject subject, const Answer& list) {
  const std::string start = "{\"" + layout.subject + "\":" + json_text(subject.name) + ",\"rank\":";
  const std::string end = layout.users ? ",\"user\":" + json_text(subject.user) + "}\n" : "}\n";
  std::size_t rank = 0;
  for (const auto& entry : list) {
    csv::append_cell(out += start, ++rank);
    out.append(",\"").append(layout.entry).append("\":").append(json_text(entry.item));
    csv::append_cell(out += ",\"score\":", entry.score);
    out.append(R"(,"basis":")").append(name_of(entry.basis)) += '"';
    if (entry.reason) out.append(",\"reason\":").append(json_text(reason_json(*entry.reason)));
    out += end;
  }
}

std::string in_words(const Reason& reason) {
  if (!reason.because) return {};
  std::string words = "like " + *reason.because;
  if (reason.count > 0) {
    words = "with " + *reason.because + " in " + counted(reason.count, "basket") + ", " +
            fixed(reason.expected, 1) + " expected";
  }
  constexpr std::size_t most_named = 3;
  for (std::size_t at = 0; at < std::min(reason.shared.size(), most_named); ++at)
    words +=
        (at == 0 ? "; same " : ", ") + reason.shared[at].first + ' ' + reason.shared[at].second;
  if (reason.shared.size() <= most_named) return words;
  return words + " and " + std::to_string(reason.shared.size() - most_named) + " more";
}

}  // namespace cli
