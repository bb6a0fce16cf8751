#pragma once

#include <string>
#include <vector>
#include <yoke/option.hpp>

namespace yoke {

/// The type and range in words, such as "a whole number from 1 to 6".
std::string describe_type(const Option& option);

/// A group's keys as an indented outline, for a terminal.
std::string options_as_text(const Option& group);

/// A group's keys as a Markdown table, with `prefix` before each.
std::string options_as_markdown(const Option& group, const std::string& prefix);

}  // namespace yoke
