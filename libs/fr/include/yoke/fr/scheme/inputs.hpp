#pragma once

#include <cstdint>
#include <yoke/expression.hpp>
#include <yoke/host_device.hpp>

namespace yoke::fr {

/// Where a kernel puts what an expression can read: x, y, z, t, the primitive variables with the fixed values, and then
/// three derivatives of each of those, and last the subcells' blending factor and the eddy viscosity.
enum Input : int { InputPosition = 0, InputTime = 3, InputState = 4 };

YOKE_HOST_DEVICE constexpr int first_gradient_input(int variables) { return InputState + variables; }
YOKE_HOST_DEVICE constexpr int blending_input(int variables) { return InputState + 4 * variables; }
YOKE_HOST_DEVICE constexpr int eddy_viscosity_input(int variables) { return blending_input(variables) + 1; }
YOKE_HOST_DEVICE constexpr int input_count(int variables) { return blending_input(variables) + 2; }

/// Which inputs some expressions read, up to the blending factor.
struct InputSet {
  std::uint64_t bits = 0;
  bool gradient = false;
  bool eddy_viscosity = false;  ///< It needs the gradient.

  YOKE_HOST_DEVICE bool has(int input) const { return (bits >> input & 1U) != 0; }
  YOKE_HOST_DEVICE bool position() const { return bits % (1U << InputTime) != 0; }
};

/// One kernel evaluates at most this many expressions.
inline constexpr int outputs_per_pass = 8;

/// Any number of expressions, compiled in passes.
struct ExpressionPasses {
  std::vector<Program> passes;
  int outputs = 0;
  InputSet reads;
};

}  // namespace yoke::fr
