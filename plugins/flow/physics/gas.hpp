#pragma once

#include "physics/kinds.hpp"
#include "physics/vector.hpp"

namespace yoke::flow {

/// Density, momentum and total energy.
template <class Real, int Dim>
using State = Vector<Real, Dim + 2>;

/// An ideal gas of constant viscosity.
template <class Real>
struct Gas {
  Real gamma;
  Real viscosity;
  Real conductivity;  ///< Of internal energy per mass: gamma mu / Pr.
  Real cv;

  explicit Gas(const PhysicsSettings& settings)
      : gamma(static_cast<Real>(settings.gamma)),
        viscosity(static_cast<Real>(settings.viscosity)),
        conductivity(static_cast<Real>(settings.gamma * settings.viscosity / settings.prandtl)),
        cv(static_cast<Real>(settings.cp / settings.gamma)) {}
};

/// The fluid at a point: its state, with what every flux derives from it.
template <class Real, int Dim>
struct Fluid {
  State<Real, Dim> state;
  Vector<Real, Dim> velocity;
  Real pressure;
  Real inverse_density;

  KOKKOS_FORCEINLINE_FUNCTION Fluid(const Gas<Real>& gas, const State<Real, Dim>& conserved)
      : state(conserved), inverse_density(1 / conserved[0]) {
    const auto momentum = gather<Real, Dim>(&conserved[1], 1);
    velocity = inverse_density * momentum;
    pressure = (gas.gamma - 1) * (energy() - dot(momentum, velocity) / 2);
  }

  KOKKOS_FORCEINLINE_FUNCTION Real density() const { return state[0]; }
  KOKKOS_FORCEINLINE_FUNCTION Real energy() const { return state[Dim + 1]; }
  KOKKOS_FORCEINLINE_FUNCTION Real enthalpy() const { return (energy() + pressure) * inverse_density; }
  KOKKOS_FORCEINLINE_FUNCTION Real sound_speed(const Gas<Real>& gas) const {
    return std::sqrt(gas.gamma * pressure * inverse_density);
  }
};

template <class Real, int Dim>
KOKKOS_FORCEINLINE_FUNCTION State<Real, Dim> make_state(Real mass, const Vector<Real, Dim>& momentum, Real energy) {
  State<Real, Dim> state;
  state[0] = mass;
  scatter(momentum, &state[1], 1);
  state[Dim + 1] = energy;
  return state;
}

template <class Real, int Dim>
KOKKOS_FORCEINLINE_FUNCTION State<Real, Dim> conserved(const Gas<Real>& gas, Real density,
                                                       const Vector<Real, Dim>& velocity, Real pressure) {
  return make_state(density, density * velocity, pressure / (gas.gamma - 1) + density * dot(velocity, velocity) / 2);
}

/// The Euler flux through a directed area.
template <class Real, int Dim>
KOKKOS_FORCEINLINE_FUNCTION State<Real, Dim> inviscid_flux(const Fluid<Real, Dim>& fluid,
                                                           const Vector<Real, Dim>& area) {
  const Real rate = dot(fluid.velocity, area);
  State<Real, Dim> flux = rate * fluid.state;
  YOKE_UNROLL for (int i = 0; i < Dim; ++i) flux[1 + i] += fluid.pressure * area[i];
  flux[Dim + 1] += fluid.pressure * rate;
  return flux;
}

}  // namespace yoke::flow
