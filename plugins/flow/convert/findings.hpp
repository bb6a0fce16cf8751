#pragma once

#include <set>
#include <string>
#include <vector>
#include <yoke/error.hpp>

namespace yoke::flow::pyfr {

/// What cannot be converted, for one message, and what differs harmlessly, for the deck's comments.
class Findings {
 public:
  /// `droppable` is the section that --drop could take away, if the case can do without it.
  void refuse(const Location& where, const std::string& problem, const std::string& droppable = "");
  void note(const std::string& text);

  /// Throws an InputError that lists every refusal, if there is any.
  void throw_refusals(const std::string& file) const;
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  std::set<std::pair<std::int64_t, std::string>> refusals_;  ///< By line.
  std::set<std::string> droppable_;
  bool needs_editing_ = false;
  std::vector<std::string> notes_;
  std::set<std::string> noted_;
};

}  // namespace yoke::flow::pyfr
