#pragma once

#include "kernels/element_reader.hpp"

namespace yoke::flow {

/// Finds the corrected gradient at a solution point, for monitors.
template <class Real, int Dim>
struct GradientRule {
  double ldg_beta;
  int line_points;  ///< Of a quad or a hex whose face points end its lines; otherwise 0.

  KOKKOS_FORCEINLINE_FUNCTION Gradient<double, Dim> operator()(const MeshTables<Real>& mesh,
                                                               const ElementReader<Real, Dim>& element,
                                                               const Real* solution, int point) const {
    if (line_points == 0)
      return element.corrected_gradient(solution, point,
                                        [&](int row) { return element.jump(solution, row, ldg_beta); });
    Gradient<double, Dim> reference;
    YOKE_UNROLL for (int axis = 0; axis < Dim; ++axis) reference[axis] = along(mesh, element, solution, point, axis);
    return element.metric(point).to_physical(reference);
  }

 private:
  /// The element's own values on the two faces come from the same line of points as the derivative.
  KOKKOS_FORCEINLINE_FUNCTION State<double, Dim> along(const MeshTables<Real>& mesh,
                                                       const ElementReader<Real, Dim>& element, const Real* solution,
                                                       int point, int axis) const {
    const int n = line_points;
    const ReferenceLine& rule = *mesh.line;
    const int at = index_along(n, axis, point);
    const int line = line_through(n, axis, point);
    State<double, Dim> slope{};
    double lifts[2] = {};
    YOKE_UNROLL for (int side = 0; side < 2; ++side) {
      const Link link = mesh.own[element.side(2 * axis + side)];
      if (!link.exists()) continue;
      lifts[side] = ldg_share(link, ldg_beta) * (side == 0 ? -rule.lift[at] : rule.lift[n - 1 - at]);
      const int stride = mesh.shape.slot_points;
      slope += lifts[side] * gather<double, Dim + 2>(mesh.slots + link.slot() * ((Dim + 2) * stride) + line, stride);
    }
    for (int i = 0; i < n; ++i) {
      const double weight = rule.derivative[at][i] - lifts[0] * rule.at_end[i] - lifts[1] * rule.at_end[n - 1 - i];
      slope += weight * element.state(solution, point + (i - at) * power(n, axis));
    }
    return slope;
  }
};

}  // namespace yoke::flow
