#pragma once

#include "physics/boundary/far_field.hpp"
#include "physics/boundary/subsonic.hpp"
#include "physics/boundary/total_pressure.hpp"
#include "physics/boundary/walls.hpp"
#include "physics/physics.hpp"

namespace yoke::flow {

template <class Real, int Dim>
KOKKOS_INLINE_FUNCTION Ghost<Real, Dim> make_ghost(BoundaryType type, const Gas<Real>& gas,
                                                   const Fluid<Real, Dim>& inside, const Given<Real, Dim>& given,
                                                   const Vector<Real, Dim>& normal) {
  switch (type) {
    case BoundaryType::SlipWall: return slip_wall(inside, normal);
    case BoundaryType::AdiabaticWall: return no_slip_wall(gas, inside, given.velocity, inside.pressure);
    case BoundaryType::IsothermalWall: return isothermal_wall(gas, inside, given);
    case BoundaryType::FarField: return far_field(gas, inside, given, normal);
    case BoundaryType::SubsonicInlet: return subsonic_inlet(gas, inside, given, normal);
    case BoundaryType::TotalPressureInlet: return total_pressure_inlet(gas, inside, given, normal);
    case BoundaryType::SubsonicOutlet: return subsonic_outlet(gas, inside, given, normal);
    case BoundaryType::SupersonicInlet: return open_boundary(gas, given.density, given.velocity, given.pressure);
    default: return {inside.state, inside.state, false};
  }
}

/// The outward flux that needs no gradient: the Riemann solver's, and at an open boundary the LDG penalty.
template <class Real, int Dim, class Riemann>
KOKKOS_INLINE_FUNCTION State<Real, Dim> boundary_flux(const Physics<Real, Riemann>& physics,
                                                      const Fluid<Real, Dim>& inside, const Ghost<Real, Dim>& ghost,
                                                      const Given<Real, Dim>& given, const Vector<Real, Dim>& normal) {
  State<Real, Dim> flux = physics.riemann_flux(inside, Fluid<Real, Dim>(physics.gas, ghost.outside), normal);
  if (!ghost.is_wall) return flux + physics.ldg_tau * (inside.state - ghost.outside);
  // Upwind solvers would let a jump in temperature drive mass through the wall.
  flux[0] = inside.density() * dot(given.velocity, normal);
  return flux;
}

}  // namespace yoke::flow
