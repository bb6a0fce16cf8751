#pragma once

#include <yoke/fr/kernels/boundary_side.hpp>

namespace yoke::fr {

/// Adds a wall model's stress and heat to the flux that the boundary kernel has left. `Pde` is in double.
template <class Real, class Pde>
struct WallModelKernel {
  WallModelTables<Real> tables;
  Pde pde;

  KOKKOS_FUNCTION void operator()(std::int64_t index) const {
    const BoundaryTables<Real>& walls = tables.walls;
    const BoundaryPoint point = walls.points[index];
    double values[max_boundary_values] = {};
    find_values<Pde::dim>(walls, index, values);
    const ElementReader<Real, Pde::dim, Pde::stored> element(walls.mesh, point.element);
    const auto area = element.outward_area(point.flux_point);
    const auto sample =
        pde.local(gather<double, Pde::stored>(tables.samples + std::int64_t{tables.records[index]} * Pde::stored, 1));
    const auto flux = norm(area) * pde.system.wall_model(walls.boundaries[point.boundary].type, sample.own,
                                                         tables.heights[index], values, area / norm(area));
    scatter(flux, tables.fluxes + index * Pde::evolved, 1);
    if (!walls.with_flux) return;
    const TracePoint trace = element.in_own_numbering(element.other(point.flux_point), point.flux_point);
    const FaceFluxes<Real> fluxes = walls.states.overwritten();
    write_trace(fluxes, trace, read_trace<double, Pde::stored>(fluxes, trace) - Pde::with_fixed(flux));
  }
};

}  // namespace yoke::fr
