#pragma once

#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <string>

namespace yoke {

using Json = nlohmann::ordered_json;

/// JSON has null for a number that is not finite.
inline std::map<std::string, double> numbers_by_name(const Json& object) {
  std::map<std::string, double> numbers;
  for (const auto& [name, value] : object.items()) numbers[name] = value.is_null() ? NAN : value.get<double>();
  return numbers;
}

}  // namespace yoke
