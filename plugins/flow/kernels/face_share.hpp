#pragma once

#include "physics/physics.hpp"
#include "scheme/link.hpp"

namespace yoke::flow {

/// A side's weight in the common values of its face.
template <class Real>
KOKKOS_FORCEINLINE_FUNCTION Real ldg_share(Link link, Real ldg_beta) {
  if (link.role() > Role::Right) return 1;
  return Real(0.5) + (link.role() == Role::Left ? ldg_beta : -ldg_beta);
}

/// A side's share of the outward flux through a directed area. `gradient()` gives the physical gradient on the face.
template <bool Viscous, class Real, int Dim, class Riemann, class GradientOnFace>
KOKKOS_FORCEINLINE_FUNCTION State<Real, Dim> face_share(const Physics<Real, Riemann>& physics, Link link,
                                                        State<Real, Dim> on_face, const State<Real, Dim>& across,
                                                        const Vector<Real, Dim>& area, const GradientOnFace& gradient) {
  State<Real, Dim> flux{};
  if (Viscous && link.role() == Role::BoundaryNoDiffusion) return flux;
  const bool at_boundary = Viscous && link.role() > Role::Right;
  if (at_boundary && link.role() != Role::BoundaryNormalStress) on_face = across;
  const Fluid<Real, Dim> fluid(physics.gas, on_face);
  if (!at_boundary) {
    const Real inverse_size = inverse_sqrt(dot(area, area));
    flux = physics.riemann_flux(fluid, Fluid<Real, Dim>(physics.gas, across), inverse_size * area);
    if constexpr (Viscous) flux += physics.ldg_tau * (on_face - across);
    flux = dot(area, area) * inverse_size * flux;
  }
  if constexpr (Viscous) {
    Diffusion<Real, Dim> diffusion(physics.gas, fluid, gradient());
    if (link.role() == Role::BoundaryNoHeat) diffusion.heat_flux = {};
    diffusion.add_flux(fluid, area, flux);
    if (link.role() == Role::BoundaryNormalStress) flux = normal_stress_of(flux, area);
    flux = ldg_share(link, physics.ldg_beta) * flux;
  }
  return flux;
}

}  // namespace yoke::flow
