#pragma once

#include <yoke/expression.hpp>

#include "deck/inputs.hpp"

namespace yoke::flow {

/// Which of the Inputs some expressions read.
struct InputSet {
  std::uint32_t bits = 0;

  YOKE_HOST_DEVICE bool has(int input) const { return (bits >> input & 1U) != 0; }
  YOKE_HOST_DEVICE bool position() const { return bits % (1U << InputTime) != 0; }
  YOKE_HOST_DEVICE bool gradient() const { return bits >> InputGradient != 0; }
};

/// A monitor's named expressions, compiled in passes of `outputs_per_pass`.
struct Expressions {
  Expressions() = default;
  Expressions(const Value& map, Scope& scope);

  int count() const { return static_cast<int>(names.size()); }

  std::vector<std::string> names;
  std::vector<Program> passes;
  InputSet reads;
};

}  // namespace yoke::flow
