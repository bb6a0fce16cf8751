#pragma once

#include <yoke/fr/kernels/boundary_tables.hpp>
#include <yoke/fr/kernels/element_reader.hpp>

namespace yoke::fr {

/// What a boundary condition is given at one point. `Pde` is in double, whatever the solution's precision.
template <class Real, class Pde>
struct BoundarySide {
  ElementReader<Real, Pde::dim, Pde::stored> element;
  TracePoint trace;  ///< The boundary's own.
  typename Pde::Local inside;
  typename Pde::Direction area;
  double size;
  typename Pde::Direction normal;

  KOKKOS_FORCEINLINE_FUNCTION BoundarySide(const BoundaryTables<Real>& tables, const Pde& pde, BoundaryPoint point)
      : element(tables.mesh, point.element),
        trace(element.in_own_numbering(element.other(point.flux_point), point.flux_point)),
        inside(pde.local(read_trace<double, Pde::stored>(tables.states, trace))),
        area(element.outward_area(point.flux_point)),
        size(norm(area)),
        normal(area / size) {}
};

/// Evaluates the deck's values at one point.
template <int Dim, class Real>
KOKKOS_FORCEINLINE_FUNCTION void find_values(const BoundaryTables<Real>& tables, std::int64_t index, double* values) {
  const BoundaryPoint point = tables.points[index];
  const BoundaryEntry& entry = tables.boundaries[point.boundary];
  double inputs[InputState];
  ElementReader<Real, Dim, 1>(tables.mesh, point.element).locate(tables.mesh.shape.points + point.flux_point, inputs);
  inputs[InputTime] = tables.time;
  evaluate(tables.code + entry.program, inputs, values);
  for (int axis = 0; axis < Dim && entry.turbulent_velocity >= 0; ++axis)
    values[entry.turbulent_velocity + axis] += tables.fluctuations[3 * index + axis];
}

template <class Pde, class Real>
KOKKOS_FORCEINLINE_FUNCTION GhostState<typename Pde::State>& stored_ghost(const BoundaryTables<Real>& tables,
                                                                          std::int64_t index) {
  return reinterpret_cast<GhostState<typename Pde::State>*>(tables.ghosts)[index];
}

}  // namespace yoke::fr
