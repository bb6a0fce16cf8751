#pragma once

#include <yoke/linear/kernels_for.hpp>
#include <yoke/linear/objective.hpp>

// The linear solver for a loss of your own. It minimises w.w/2 + C sum value(w.x_i, y_i) through dual variables a_i,
// with w = C sum a_i x_i. A loss is a struct that kernels can copy, convex in z and never negative, with these members:
//
//   static constexpr Task task;
//   static constexpr bool smooth;    // Whether `value` has no corners.
//   double value(z, y);
//   double conjugate(a, y);          // The largest -a z - value(z, y) over z. It is asked only where that is finite.
//   double curvature(a, y);          // The conjugate's second derivative, or `kink`.
//   double step(a, z, q, y);         // The b that minimises conjugate(b, y) + b z + q (b - a)^2 / 2, for q > 0.
namespace yoke::linear {

KOKKOS_INLINE_FUNCTION double clamp(double x, double low, double high) { return x < low ? low : x > high ? high : x; }

template <class Loss>
Objective objective_of(const Loss& loss, std::string model_type = "") {
  return {Loss::task,
          Loss::smooth,
          [loss](double z, double y) { return loss.value(z, y); },
          [loss](double a, double y) { return loss.conjugate(a, y); },
          [loss](double a, double y) { return loss.curvature(a, y); },
          [loss](double a, double z, double q, double y) { return loss.step(a, z, q, y); },
          std::make_shared<KernelsFor<Loss>>(loss),
          std::move(model_type)};
}

}  // namespace yoke::linear
