#pragma once

#include <yoke/launch.hpp>

#include "kernels/boundary_site.hpp"

namespace yoke::flow {

/// An extension's boundary type. It runs before the boundary kernel, so that it goes with anyone's Riemann solver.
template <class Real, int Dim, class Condition>
struct GhostKernel {
  BoundaryTables<Real, Dim> tables;
  Gas<double> gas;
  int boundary;

  KOKKOS_FUNCTION void operator()(std::int64_t index) const {
    const BoundaryPoint point = tables.points[index];
    if (point.boundary != boundary) return;
    double values[most_boundary_values] = {};
    find_values(tables, point, values);
    const BoundarySite<Real, Dim> site(tables.mesh, gas, point);
    tables.ghosts[index] = Condition::ghost(gas, site.inside, values, site.normal);
  }
};

template <class Real, int Dim, class Condition>
void find_ghosts(const BoundaryLaunch<Real, Dim>& launch, int boundary) {
  launch_1d("flow::ghosts", launch.space, launch.points, launch.block_size,
            GhostKernel<Real, Dim, Condition>{launch.tables, Gas<double>(launch.physics), boundary});
}

}  // namespace yoke::flow
