#pragma once

#include <yoke/flow/physics/boundary/ghost.hpp>

// An inlet and an outlet with a given mass flow. Each finds the state on its face from the sound wave that leaves the
// domain, which keeps p + rho c u for the outward speed u. The flux is that state's own, with no Riemann solver, so the
// mass flow is exact on any mesh. That makes them walls as far as a Ghost goes.
namespace yoke::flow {

/// A uniform mass flux with the given total temperature, along the given velocity or else straight in.
template <class Real, int Dim>
YOKE_HOST_DEVICE inline Ghost<Real, Dim> mass_flow_inlet(const Gas<Real>& gas, const Fluid<Real, Dim>& inside,
                                                         const Given<Real, Dim>& inlet,
                                                         const Vector<Real, Dim>& normal) {
  const Vector<Real, Dim> direction = inflow_direction(inlet, normal);
  const Real cosine = -dot(direction, normal);
  const Real impedance = inside.density() * inside.sound_speed(gas);
  const Real total = (gas.gamma - 1) * gas.cv * inlet.temperature;  // R T0
  const Real cooling = (gas.gamma - 1) / (2 * gas.gamma);           // R T falls by this times the speed's square.
  // The speed s makes the wave's pressure that of the gas law, mass_flux R T / (s cosine): a s^2 + b s = c.
  const Real a = impedance * cosine * cosine + inlet.mass_flux * cooling;
  const Real b = (inside.pressure + impedance * dot(inside.velocity, normal)) * cosine;
  const Real c = inlet.mass_flux * total;
  // At the speed of sound across the face, no wave from inside reaches it.
  const Real choked = std::sqrt(total / (cosine * cosine / gas.gamma + cooling));
  const Real speed = minimum(2 * c / (b + std::sqrt(b * b + 4 * a * c)), choked);
  const Real density = inlet.mass_flux / (speed * cosine);
  const auto state = conserved(gas, density, speed * direction, density * (total - cooling * speed * speed));
  return {state, state, true};
}

/// By the outgoing wave, an outlet's mass flux at the pressure p is `at_no_pressure - admittance * p`. The integrals of
/// those two give the one pressure at which the whole outlet passes its mass flow.
template <class Real>
struct OutletResponse {
  Real at_no_pressure;
  Real admittance;
};

template <class Real, int Dim>
YOKE_HOST_DEVICE inline OutletResponse<Real> outlet_response(const Gas<Real>& gas, const Fluid<Real, Dim>& inside,
                                                             const Vector<Real, Dim>& normal) {
  const Real sound = inside.sound_speed(gas), speed = dot(inside.velocity, normal);
  const Real admittance = maximum<Real>(1 - speed / sound, Real(0.05)) / sound;
  return {inside.density() * speed + admittance * inside.pressure, admittance};
}

/// More than the gas can deliver would take a pressure of 0 or less. It then passes what it can.
template <class Real, int Dim>
YOKE_HOST_DEVICE inline Ghost<Real, Dim> mass_flow_outlet(const Gas<Real>& gas, const Fluid<Real, Dim>& inside,
                                                          const Given<Real, Dim>& outlet,
                                                          const Vector<Real, Dim>& normal) {
  const Real pressure = maximum<Real>(outlet.pressure, Real(0.25) * inside.pressure);
  const OutletResponse<Real> response = outlet_response(gas, inside, normal);
  const Real density = inside.density() * std::pow(pressure / inside.pressure, 1 / gas.gamma);
  const Real speed = (response.at_no_pressure - response.admittance * pressure) / density;
  const auto state =
      conserved(gas, density, inside.velocity + (speed - dot(inside.velocity, normal)) * normal, pressure);
  return {state, state, true};
}

}  // namespace yoke::flow
