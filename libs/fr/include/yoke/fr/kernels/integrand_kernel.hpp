#pragma once

#include <yoke/fr/kernels/boundary_side.hpp>

namespace yoke::fr {

/// Writes each point's part of the integrals that its boundary's condition needs. The traces must hold the states.
template <class Real, class Pde>
struct IntegrandKernel {
  IntegrandTables<Real> tables;
  Pde pde;

  KOKKOS_FUNCTION void operator()(std::int64_t sample) const {
    const BoundaryTables<Real>& boundaries = tables.boundaries;
    const BoundaryPoint point = boundaries.points[tables.places[sample]];
    const BoundarySide<Real, Pde> side(boundaries, pde, point);
    const auto integrands =
        pde.system.boundary_integrands(boundaries.boundaries[point.boundary].type, side.inside.own, side.normal);
    for (int k = 0; k < boundary_integrals; ++k)
      tables.terms[k * tables.samples + sample] = tables.areas[sample] * integrands[k];
  }
};

}  // namespace yoke::fr
