#pragma once

#include <array>
#include <string>
#include <vector>

namespace yoke::fr {

/// A scalar or a vector, as users see it. ParaView shows its name. Decks, expressions and tables use its keys.
struct Variable {
  static Variable scalar(std::string name, std::string key) { return {std::move(name), {std::move(key)}}; }
  /// With a component for each dimension of the mesh. A component that a deck leaves out is 0.
  static Variable vector(std::string name, const std::array<std::string, 3>& keys) {
    return {std::move(name), {keys.begin(), keys.end()}, true, true};
  }
  /// With three components in 2D too.
  static Variable vector3(std::string name, const std::array<std::string, 3>& keys) {
    return {std::move(name), {keys.begin(), keys.end()}, false, true};
  }

  /// A fixed field that Yoke works out: the distance to the nearest wall that has a `wall_velocity`.
  static Variable wall_distance() {
    Variable distance = scalar("wall distance", "wall_distance");
    distance.is_wall_distance = true;
    return distance;
  }

  /// A fixed field that has no key in a deck: each component is one of these expressions of x, y and z.
  Variable defined_as(std::vector<std::string> expressions) && {
    formulas = std::move(expressions);
    return std::move(*this);
  }

  /// A steady solve measures changes of this primitive variable against that value, in place of its initial one.
  Variable typically(double value) && {
    typical_value = value;
    return std::move(*this);
  }

  /// A deck may not give it a constant that is 0 or less, and the entropy filter keeps it above a minimum.
  Variable positive() && {
    is_positive = true;
    return std::move(*this);
  }
  Variable zero_by_default() && {
    is_optional = true;
    return std::move(*this);
  }

  /// A deck may leave its key out, and it then has this value.
  Variable unless_given(std::string expression) && {
    fallback = std::move(expression);
    return std::move(*this);
  }

  int components(int dim) const { return follows_dimension ? dim : static_cast<int>(keys.size()); }

  std::string name;
  std::vector<std::string> keys;
  bool follows_dimension = false;
  bool is_optional = false;
  bool is_positive = false;
  bool is_wall_distance = false;
  std::string fallback = {};
  std::vector<std::string> formulas = {};
  double typical_value = 0;
};

using Variables = std::vector<Variable>;

/// The key of each component, in the order of a state's entries.
inline std::vector<std::string> keys_of(const Variables& variables, int dim) {
  std::vector<std::string> keys;
  for (const Variable& variable : variables)
    keys.insert(keys.end(), variable.keys.begin(), variable.keys.begin() + variable.components(dim));
  return keys;
}

}  // namespace yoke::fr
