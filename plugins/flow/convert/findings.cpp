#include "convert/findings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace yoke::flow::pyfr {

void Findings::refuse(const Location& where, const std::string& problem, const std::string& droppable) {
  refusals_.emplace(where.line, InputError(where, problem, "").what());
  if (droppable.empty()) {
    needs_editing_ = true;
  } else {
    droppable_.insert(droppable);
  }
}

void Findings::note(const std::string& text) {
  if (noted_.insert(text).second) notes_.push_back(text);
}

void Findings::throw_refusals(const std::string& file) const {
  if (refusals_.empty()) return;
  std::string problem = "Yoke cannot honour all of this case:";
  for (const auto& [line, text] : refusals_) problem += "\n    " + text;
  std::string remedy = "Change the .ini file.";
  if (!droppable_.empty()) {
    remedy = fmt::format("Change the .ini file, or go without {} by adding:  --drop {}",
                         needs_editing_ ? "some of this" : "this", fmt::join(droppable_, " --drop "));
  }
  throw InputError({file}, problem, remedy);
}

}  // namespace yoke::flow::pyfr
