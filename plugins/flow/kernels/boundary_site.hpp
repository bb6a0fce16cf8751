#pragma once

#include "kernels/boundary_tables.hpp"
#include "kernels/element_reader.hpp"

namespace yoke::flow {

/// What a boundary condition is given at one point.
template <class Real, int Dim>
struct BoundarySite {
  int row;
  ElementReader<Real, Dim> element;
  Real* slot;
  Fluid<double, Dim> inside;
  Vector<double, Dim> area;
  double size;
  Vector<double, Dim> normal;

  KOKKOS_FORCEINLINE_FUNCTION BoundarySite(const MeshTables<Real>& mesh, const Gas<double>& gas, BoundaryPoint point)
      : row(point.row),
        element(mesh, point.element),
        slot(element.own_slot(element.other(row), row)),
        inside(gas, gather<double, Dim + 2>(slot, mesh.shape.slot_points)),
        area(element.outward_area(row)),
        size(std::sqrt(dot(area, area))),
        normal(1 / size * area) {}
};

/// Evaluates the deck's values at one point.
template <class Real, int Dim>
KOKKOS_FORCEINLINE_FUNCTION void find_values(const BoundaryTables<Real, Dim>& tables, BoundaryPoint point,
                                             double* values) {
  double inputs[InputState];
  ElementReader<Real, Dim>(tables.mesh, point.element).locate(tables.mesh.shape.points + point.row, inputs);
  inputs[InputTime] = tables.time;
  evaluate(tables.code + tables.boundaries[point.boundary].program, inputs, values);
}

}  // namespace yoke::flow
