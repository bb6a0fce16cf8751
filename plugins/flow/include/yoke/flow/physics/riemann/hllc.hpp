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

    const bool from_left = contact >= 0;
    const Fluid<Real, Dim> upwind = from_left ? Fluid<Real, Dim>(left) : Fluid<Real, Dim>(right);
    const Real wave = from_left ? waves.slowest : waves.fastest;
    const State<Real, Dim> upwind_flux = inviscid_flux(upwind, normal);
    if (from_left ? wave >= 0 : wave <= 0) return upwind_flux;

    const Real star_pressure = left.pressure + left_mass * (contact - left_speed);
    return 1 / (wave - contact) *
           (contact * (wave * upwind.state - upwind_flux) +
            wave * star_pressure * make_state(Real(0), normal, contact));
  }
};

}  // namespace yoke::flow
