#pragma once

#include <string>

namespace shoprec {

/// What is added to the baseline of Peska and Vojtas 2014, section 4. They combine freely, and one
/// that the data has nothing for changes nothing.
struct Extensions {
  bool categories = true;  ///< Category pages are columns of R; they are never recommended (4.1).
  bool feedback = true;    ///< Implicit ratings take the place of the ones in R (4.2).
  bool attributes = true;  ///< Items' factors come from their attributes: O = AB (4.3).
};

/// Such as "categories+attributes", or "baseline" for none.
inline std::string name_of(const Extensions& extensions) {
  std::string name;
  if (extensions.categories) name += "+categories";
  if (extensions.feedback) name += "+feedback";
  if (extensions.attributes) name += "+attributes";
  return name.empty() ? "baseline" : name.substr(1);
}

}  // namespace shoprec
