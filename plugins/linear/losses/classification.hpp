#pragma once

#include <yoke/linear/loss.hpp>

// With y = +1 or -1, the margin is y z, and a y is the dual variable of the literature over C.
namespace yoke::linear {

struct Hinge {
  static constexpr Task task = Task::Classification;
  static constexpr bool smooth = false;

  KOKKOS_FUNCTION double value(double z, double y) const { return y * z < 1 ? 1 - y * z : 0; }
  KOKKOS_FUNCTION double conjugate(double a, double y) const { return -a * y; }
  KOKKOS_FUNCTION double curvature(double a, double y) const { return a * y > 0 && a * y < 1 ? 0 : kink; }
  KOKKOS_FUNCTION double step(double a, double z, double q, double y) const {
    return y * clamp(a * y + (1 - y * z) / q, 0, 1);
  }
};

/// Schoelkopf et al., Neural Computation 13 (2001). The intercept is -rho, and the solver adds the term -nu rho.
struct OneClass {
  static constexpr Task task = Task::OneClass;
  static constexpr bool smooth = false;

  KOKKOS_FUNCTION double value(double z, double /*y*/) const { return z < 0 ? -z : 0; }
  KOKKOS_FUNCTION double conjugate(double /*a*/, double /*y*/) const { return 0; }
  KOKKOS_FUNCTION double curvature(double a, double /*y*/) const { return a > 0 && a < 1 ? 0 : kink; }
  KOKKOS_FUNCTION double step(double a, double z, double q, double /*y*/) const { return clamp(a - z / q, 0, 1); }
};

struct SquaredHinge {
  static constexpr Task task = Task::Classification;
  static constexpr bool smooth = true;

  KOKKOS_FUNCTION double value(double z, double y) const { return y * z < 1 ? (1 - y * z) * (1 - y * z) : 0; }
  KOKKOS_FUNCTION double conjugate(double a, double y) const { return a * a / 4 - a * y; }
  KOKKOS_FUNCTION double curvature(double a, double y) const { return a * y > 0 ? 0.5 : kink; }
  KOKKOS_FUNCTION double step(double a, double z, double q, double y) const {
    const double b = (q * a + y - z) / (q + 0.5);
    return b * y > 0 ? b : 0;
  }
};

struct Logistic {
  static constexpr Task task = Task::Classification;
  static constexpr bool smooth = true;

  KOKKOS_FUNCTION double value(double z, double y) const { return log1p(exp(-fabs(z))) + (y * z < 0 ? -y * z : 0); }
  KOKKOS_FUNCTION double conjugate(double a, double y) const {
    const double p = a * y;
    return p > 0 && p < 1 ? p * log(p) + (1 - p) * log1p(-p) : 0;
  }
  KOKKOS_FUNCTION double curvature(double a, double y) const {
    const double p = a * y;
    return p > 0 && p < 1 ? 1 / (p * (1 - p)) : kink;
  }
  KOKKOS_FUNCTION double step(double a, double z, double q, double y) const {
    const double p = a * y;
    const double margin = y * z;
    const bool below_half = margin + q * (0.5 - p) >= 0;
    return y * (below_half ? lower_root(p, margin, q) : 1 - lower_root(1 - p, -margin, q));
  }

  /// The root s <= 1/2 of logit(s) + margin + q (s - p). That is convex and rising in u = logit(s) <= 0, so Newton's
  /// method lands above the root and then falls to it.
  KOKKOS_FUNCTION static double lower_root(double p, double margin, double q) {
    const double highest = fmin(0.0, q * p - margin);
    if (q < 1e-17) return 1 / (1 + exp(-highest));
    double u = p > 0 && p < 0.5 ? fmin(highest, log(p / (1 - p))) : fmin(highest, -log1p(q));
    for (int iteration = 0;; ++iteration) {
      const double s = 1 / (1 + exp(-u));
      const double next = fmin(highest, u - (u + margin + q * (s - p)) / (1 + q * s * (1 - s)));
      if (!(fabs(next - u) > 1e-7) || iteration == 400) return s + s * (1 - s) * (next - u);
      u = next;
    }
  }
};

}  // namespace yoke::linear
