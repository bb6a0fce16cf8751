#pragma once

#include <yoke/fr/kernels/boundary_side.hpp>
#include <yoke/fr/system/members.hpp>

namespace yoke::fr {

/// Plays the other side of each boundary face, one point a thread. It gives the element the state on the face, and
/// leaves the flux that needs no gradient: the Riemann solver's, and at an open boundary the LDG penalty.
template <class Real, class Pde>
struct BoundaryKernel {
  BoundaryTables<Real> tables;
  Pde pde;

  KOKKOS_FUNCTION void operator()(std::int64_t index) const {
    const MeshTables<Real>& mesh = tables.mesh;
    const BoundaryPoint point = tables.points[index];
    const int type = tables.boundaries[point.boundary].type;
    double values[max_boundary_values] = {};
    if (type != ExtensionBoundary) find_values<Pde::dim>(tables, index, values);
    const BoundarySide<Real, Pde> side(tables, pde, point);
    const GhostState<typename Pde::State> ghost = type == ExtensionBoundary
                                                      ? stored_ghost<Pde>(tables, index)
                                                      : pde.ghost(type, side.inside, values, side.normal);

    if (const Link own = side.element.own(point.flux_point); own.exists())
      write_trace(tables.states, side.element.in_own_numbering(own, point.flux_point),
                  Pde::with_fixed(ghost.on_face, side.inside.values));
    if (!tables.with_flux) return;

    const auto outside = pde.local(Pde::with_fixed(ghost.outside, side.inside.values));
    auto flux = pde.riemann_flux(side.inside, outside, side.normal);
    if (!ghost.is_wall) {
      flux += tables.ldg_tau * (Pde::state_of(side.inside.values) - ghost.outside);
    } else if constexpr (has_wall_flux<decltype(pde.system)>) {
      flux = pde.system.wall_flux(type, flux, side.inside.own, values, side.normal);
    }
    write_trace(tables.states.overwritten(), side.trace, Pde::with_fixed(-side.size * flux));

    if constexpr (Pde::gives_entropy) {
      if (mesh.neighbour_bounds == nullptr) return;
      const int record = mesh.bound_received[side.element.side(mesh.shape.flux_points[point.flux_point].face)];
      Kokkos::atomic_fetch_min(mesh.neighbour_bounds + record, static_cast<Real>(pde.system.entropy(outside.own)));
    }
  }
};

}  // namespace yoke::fr
