#pragma once

#include <map>
#include <string>
#include <vector>
#include <yoke/value.hpp>

namespace yoke {

/// A line for each entry of a deck's `expect` that the results do not meet.
std::vector<std::string> missed_expectations(const Value& expect, const std::map<std::string, double>& results);

}  // namespace yoke
