#pragma once

#include "implicit/assembly_kernel.hpp"

namespace yoke::fr {

/// Gives multigrid the part of each face's flux that comes from lifting the jump there into the two gradients. A thread
/// takes one flux point. Sides at a periodic rotation are left at 0.
struct PenaltyKernel {
  ShapeTables shape;
  SlopeLayout layout;
  const BasisTables* bases;  ///< The linear ones, by shape.
  int own_shape;
  const SideLink* sides;
  const float* on_faces;
  multigrid::PenaltyLayout penalties;
  float* values;  ///< From the block's first side on.

  KOKKOS_FUNCTION void operator()(std::int64_t index) const {
    const BasisTables& own = bases[own_shape];
    const auto row = static_cast<int>(index % own.flux_points);
    const FluxPoint& on = shape.flux_points[row];
    const auto number = static_cast<int>(index / own.flux_points * shape.faces + on.face);
    const SideLink& side = sides[number];
    if (side.rotation != 0) return;
    float* out = values + penalties.offset(number, on.point);
    for (int function = 0; function < own.functions; ++function)
      out[function] = *own.sample(function, own.points + row);
    float area = 0;
    own.tests.for_each(own.points * (1 + layout.dim) + row, [&](int function, double weight) {
      if (function == 0) area = static_cast<float>(weight);
    });
    const auto own_part = [&](int pair) {
      return -area * side.weight * response(own, row, side.own_record, on.point, false, pair);
    };
    float* matrix = out + penalties.matrix();
    if (side.shape < 0) {
      // The state on the face follows the one inside in part, and the jump is the rest.
      const float* follows = on_faces + layout.face_offset(side.other_record, shape.trace_points, on.point, 0, false);
      const int n = layout.variables;
      for (int pair = 0; pair < n * n; ++pair) {
        matrix[pair] = own_part(pair);
        for (int k = 0; k < n; ++k) matrix[pair] -= own_part(k * n + pair % n) * follows[pair / n * n + k];
      }
      return;
    }
    const BasisTables& other = bases[side.shape];
    const int there = on.across[side.orientation], other_row = other.face_starts[side.face] + there;
    for (int function = 0; function < own.functions; ++function)
      out[own.functions + function] = *other.sample(function, other.points + other_row);
    for (int pair = 0; pair < layout.matrix(); ++pair)
      matrix[pair] =
          own_part(pair) - area * (1 - side.weight) * response(other, other_row, side.other_record, there, true, pair);
  }

 private:
  /// One entry of the derivative of a record's flux by the jump that is lifted into its gradient.
  KOKKOS_FORCEINLINE_FUNCTION float response(const BasisTables& basis, int row, int record, int point, bool enters,
                                             int pair) const {
    float sum = 0;
    for (int axis = 0; axis < layout.dim; ++axis) {
      sum += basis.face_lifts[row * layout.dim + axis] *
             on_faces[layout.face_offset(record, shape.trace_points, point, 1 + axis, enters) + pair];
    }
    return sum;
  }
};

}  // namespace yoke::fr
