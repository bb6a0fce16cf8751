#pragma once

#include <yoke/flow/physics/gas/settings.hpp>

namespace yoke::flow {

/// Density, momentum and total energy.
template <class Real, int Dim>
using State = Vector<Real, Dim + 2>;

/// An ideal gas, whose viscosity is constant or follows Sutherland's law.
template <class Real>
struct Gas {
  Real gamma;
  Real viscosity;
  Real conductivity;   ///< Of internal energy per mass: gamma mu / Pr.
  Real max_diffusion;  ///< The larger of the conductivity and 4/3 of the viscosity.
  Real cv;
  Real inverse_reference_energy;  ///< Per mass; 0 if the viscosity is constant.
  Real sutherland_ratio;          ///< His temperature over the reference one.

  explicit Gas(const PhysicsSettings& settings)
      : gamma(static_cast<Real>(settings.gamma)),
        viscosity(static_cast<Real>(settings.viscosity)),
        conductivity(static_cast<Real>(settings.gamma * settings.viscosity / settings.prandtl)),
        max_diffusion(static_cast<Real>(settings.viscosity * maximum(4.0 / 3, settings.gamma / settings.prandtl))),
        cv(static_cast<Real>(settings.cp / settings.gamma)),
        inverse_reference_energy(
            settings.reference_temperature > 0
                ? static_cast<Real>(settings.gamma / (settings.cp * settings.reference_temperature))
                : 0),
        sutherland_ratio(settings.reference_temperature > 0
                             ? static_cast<Real>(settings.sutherland_temperature / settings.reference_temperature)
                             : 0) {}

  /// On its viscosity and conductivity, at this ratio of pressure to density.
  YOKE_INLINE Real viscosity_factor(Real pressure_over_density) const {
    if (any_lane(inverse_reference_energy == 0)) return 1;
    const Real warmth = pressure_over_density / (gamma - 1) * inverse_reference_energy;
    return warmth * sqrt(warmth) * (1 + sutherland_ratio) / (warmth + sutherland_ratio);
  }
  /// The derivative of the logarithm of that by the logarithm of the temperature.
  YOKE_INLINE Real viscosity_exponent(Real pressure_over_density) const {
    if (any_lane(inverse_reference_energy == 0)) return 0;
    const Real warmth = pressure_over_density / (gamma - 1) * inverse_reference_energy;
    return Real(1.5) - warmth / (warmth + sutherland_ratio);
  }
};

/// The fluid at a point: its state, with what every flux derives from it.
template <class Real, int Dim>
struct Fluid {
  State<Real, Dim> state;
  Vector<Real, Dim> velocity;
  Real pressure;
  Real inverse_density;

  YOKE_INLINE Fluid(const Gas<Real>& gas, const State<Real, Dim>& conserved)
      : state(conserved), inverse_density(1 / conserved[0]) {
    const auto momentum = gather<Real, Dim>(&conserved[1], 1);
    velocity = inverse_density * momentum;
    pressure = (gas.gamma - 1) * (energy() - dot(momentum, velocity) / 2);
  }

  YOKE_INLINE Real density() const { return state[0]; }
  YOKE_INLINE Real energy() const { return state[Dim + 1]; }
  YOKE_INLINE Real enthalpy() const { return (energy() + pressure) * inverse_density; }
  YOKE_INLINE Real sound_speed(const Gas<Real>& gas) const { return sqrt(gas.gamma * pressure * inverse_density); }
  /// Over the specific heat at constant volume.
  YOKE_INLINE Real entropy(const Gas<Real>& gas) const { return log(pressure) - gas.gamma * log(density()); }
  /// On the gas's viscosity and conductivity.
  YOKE_INLINE Real viscosity_factor(const Gas<Real>& gas) const {
    return gas.viscosity_factor(pressure * inverse_density);
  }
};

template <class Real, int Dim>
YOKE_INLINE State<Real, Dim> make_state(Real mass, const Vector<Real, Dim>& momentum, Real energy) {
  State<Real, Dim> state;
  state[0] = mass;
  scatter(momentum, &state[1], 1);
  state[Dim + 1] = energy;
  return state;
}

template <class Real, int Dim>
YOKE_INLINE State<Real, Dim> conserved(const Gas<Real>& gas, Real density, const Vector<Real, Dim>& velocity,
                                       Real pressure) {
  return make_state(density, density * velocity, pressure / (gas.gamma - 1) + density * dot(velocity, velocity) / 2);
}

/// Whether the density and the pressure are positive. It needs no division.
template <class Real, int V>
YOKE_INLINE bool is_physical(const Vector<Real, V>& state) {
  const auto momentum = gather<Real, V - 2>(&state[1], 1);
  return minimum(state[0], 2 * state[0] * state[V - 1] - dot(momentum, momentum)) > 0;
}

/// The Euler flux through a directed area.
template <class Real, int Dim>
YOKE_INLINE State<Real, Dim> inviscid_flux(const Fluid<Real, Dim>& fluid, const Vector<Real, Dim>& area) {
  const Real rate = dot(fluid.velocity, area);
  State<Real, Dim> flux = rate * fluid.state;
  YOKE_UNROLL for (int i = 0; i < Dim; ++i) flux[1 + i] += fluid.pressure * area[i];
  flux[Dim + 1] += fluid.pressure * rate;
  return flux;
}

}  // namespace yoke::flow
