#pragma once

namespace yoke::flow {

/// Where a kernel puts what an expression can read. The same places serve 2D and 3D.
enum Input : int {
  InputPosition = 0,  ///< x, y, z
  InputTime = 3,
  InputState = 4,     ///< rho, u, v, w, p
  InputGradient = 9,  ///< Three components for each of those five.
  InputCount = 24
};

inline constexpr int primitive_count = InputGradient - InputState;

/// The most of a monitor's expressions that one kernel evaluates.
inline constexpr int outputs_per_pass = 8;

}  // namespace yoke::flow
