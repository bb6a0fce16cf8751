#pragma once

#include <yoke/expression.hpp>

namespace yoke::flow {

/// A monitor's named expressions, compiled in passes of `outputs_per_pass`.
struct Expressions {
  Expressions() = default;
  Expressions(const Value& map, Scope& scope);

  int count() const { return static_cast<int>(names.size()); }
  bool read_position() const;
  bool read_gradient() const;

  std::vector<std::string> names;
  std::vector<Program> passes;
};

}  // namespace yoke::flow
