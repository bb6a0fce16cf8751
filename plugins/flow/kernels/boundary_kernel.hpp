#pragma once

#include <yoke/launch.hpp>

#include "kernels/boundary_site.hpp"
#include "physics/boundary/conditions.hpp"

namespace yoke::flow {

/// Plays the other side of each boundary face, one point a thread: gives the element the state on the face, and
/// leaves the flux that needs no gradient as its own share.
template <class Real, int Dim, class Riemann>
struct BoundaryKernel {
  BoundaryTables<Real, Dim> tables;
  Physics<double, Riemann> physics;
  bool avoids_jumps;

  KOKKOS_FUNCTION void operator()(std::int64_t index) const {
    const MeshTables<Real>& mesh = tables.mesh;
    const BoundaryPoint point = tables.points[index];
    const BoundaryType type = tables.boundaries[point.boundary].type;
    double values[GivenCount] = {};
    if (type != BoundaryType::Extension) find_values(tables, point, values);
    const Given<double, Dim> given{values[GivenRho], gather<double, Dim>(values + GivenU, 1), values[GivenP],
                                   values[GivenTemperature], avoids_jumps};

    const BoundarySite<Real, Dim> site(mesh, physics.gas, point);
    const Ghost<double, Dim> ghost = type == BoundaryType::Extension
                                         ? tables.ghosts[index]
                                         : make_ghost(type, physics.gas, site.inside, given, site.normal);
    const int stride = mesh.shape.slot_points;
    const Link own = site.element.own(site.row);
    if (own.exists()) scatter(ghost.on_face, site.element.own_slot(own, site.row), stride);
    if (!tables.with_flux) return;
    scatter(-site.size * boundary_flux(physics, site.inside, ghost, given, site.normal), site.slot, stride);
    if (mesh.mail == nullptr) return;
    Kokkos::atomic_fetch_min(mesh.mail + mesh.inboxes[site.element.side(mesh.shape.face_rows[site.row].face)],
                             static_cast<Real>(Fluid<double, Dim>(physics.gas, ghost.outside).entropy(physics.gas)));
  }
};

template <class Real, int Dim, class Riemann>
void apply_boundaries(const BoundaryLaunch<Real, Dim>& launch) {
  launch_1d("flow::boundaries", launch.space, launch.points, launch.block_size,
            BoundaryKernel<Real, Dim, Riemann>{launch.tables, Physics<double, Riemann>(launch.physics),
                                               launch.physics.avoids_jumps});
}

}  // namespace yoke::flow
