#pragma once

#include <yoke/linear/loss.hpp>

namespace yoke::linear {

/// Moves x towards 0 by `amount`, and no further.
KOKKOS_INLINE_FUNCTION double shrink(double x, double amount) { return x - clamp(x, -amount, amount); }

struct EpsilonInsensitive {
  static constexpr Task task = Task::Regression;
  static constexpr bool smooth = false;
  double epsilon;

  KOKKOS_FUNCTION double value(double z, double y) const { return fabs(shrink(y - z, epsilon)); }
  KOKKOS_FUNCTION double conjugate(double a, double y) const { return epsilon * fabs(a) - a * y; }
  KOKKOS_FUNCTION double curvature(double a, double /*y*/) const {
    return fabs(a) < 1 && (a != 0 || epsilon == 0) ? 0 : kink;
  }
  KOKKOS_FUNCTION double step(double a, double z, double q, double y) const {
    return clamp(shrink(q * a + (y - z), epsilon) / q, -1, 1);
  }
};

/// With an epsilon of 0, this is ridge regression.
struct SquaredEpsilonInsensitive {
  static constexpr Task task = Task::Regression;
  static constexpr bool smooth = true;
  double epsilon;

  KOKKOS_FUNCTION double value(double z, double y) const { return shrink(y - z, epsilon) * shrink(y - z, epsilon); }
  KOKKOS_FUNCTION double conjugate(double a, double y) const { return a * a / 4 + epsilon * fabs(a) - a * y; }
  KOKKOS_FUNCTION double curvature(double a, double /*y*/) const { return a != 0 || epsilon == 0 ? 0.5 : kink; }
  KOKKOS_FUNCTION double step(double a, double z, double q, double y) const {
    return shrink(q * a + (y - z), epsilon) / (q + 0.5);
  }
};

}  // namespace yoke::linear
