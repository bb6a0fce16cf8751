#pragma once

#include <yoke/flow/physics/riemann/roe_average.hpp>

namespace yoke::flow {

/// HLL with the contact wave restored (Toro, Spruce and Speares, 1994).
struct Hllc {
  template <class Real, int Dim>
  YOKE_INLINE static State<Real, Dim> flux(const Gas<Real>& gas, const Fluid<Real, Dim>& left,
                                           const Fluid<Real, Dim>& right, const Vector<Real, Dim>& normal) {
    const WaveBounds<Real> waves(gas, left, right, normal);
    const Real left_speed = dot(left.velocity, normal);
    const Real right_speed = dot(right.velocity, normal);
    const Real left_mass = left.density() * (waves.slowest - left_speed);
    const Real right_mass = right.density() * (waves.fastest - right_speed);
    const Real contact =
        (right.pressure - left.pressure + left_mass * left_speed - right_mass * right_speed) / (left_mass - right_mass);

    const auto from_left = contact >= 0;
    const Fluid<Real, Dim> upwind = select_fluid(from_left, left, right);
    const Real wave = select(from_left, waves.slowest, waves.fastest);
    State<Real, Dim> upwind_flux = inviscid_flux(upwind, normal);
    const auto is_supersonic = select(from_left, wave, -wave) >= 0;
    if (!any_lane(!is_supersonic)) return upwind_flux;

    const Real star_pressure = left.pressure + left_mass * (contact - left_speed);
    return select(is_supersonic, upwind_flux,
                  1 / (wave - contact) *
                      (contact * (wave * upwind.state - upwind_flux) +
                       wave * star_pressure * make_state(Real(0), normal, contact)));
  }

 private:
  template <class Condition, class Real, int Dim>
  YOKE_INLINE static Fluid<Real, Dim> select_fluid(Condition condition, Fluid<Real, Dim> a, const Fluid<Real, Dim>& b) {
    a.state = select(condition, a.state, b.state);
    a.velocity = select(condition, a.velocity, b.velocity);
    a.pressure = select(condition, a.pressure, b.pressure);
    a.inverse_density = select(condition, a.inverse_density, b.inverse_density);
    return a;
  }
};

}  // namespace yoke::flow
