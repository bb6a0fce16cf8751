#pragma once

#include <yoke/flow/physics/riemann/roe_average.hpp>

namespace yoke::flow {

/// Roe's flux (1981), with Harten's entropy fix on the acoustic waves.
struct Roe {
  template <class Real, int Dim>
  YOKE_INLINE static State<Real, Dim> flux(const Gas<Real>& gas, const Fluid<Real, Dim>& left,
                                           const Fluid<Real, Dim>& right, const Vector<Real, Dim>& normal) {
    const RoeAverage<Real, Dim> mean(gas, left, right);
    const Real c = mean.sound_speed;
    const Real inverse_c = 1 / c;
    const Real speed = dot(mean.velocity, normal);
    const Vector<Real, Dim> velocity_jump = right.velocity - left.velocity;
    const Real speed_jump = dot(velocity_jump, normal);
    const Real compression = (right.pressure - left.pressure) * inverse_c * inverse_c;
    const Real impact = mean.density * speed_jump * inverse_c;

    // Each wave's strength, times the size of its speed.
    const Real slow = smooth_abs(speed - c, c, inverse_c) * (compression - impact) / 2;
    const Real fast = smooth_abs(speed + c, c, inverse_c) * (compression + impact) / 2;
    const Real entropy = abs(speed) * (right.density() - left.density() - compression);
    const Vector<Real, Dim> shear = abs(speed) * mean.density * (velocity_jump - speed_jump * normal);

    const Real mass = slow + entropy + fast;
    const auto dissipation =
        make_state(mass, mass * mean.velocity + (fast - slow) * c * normal + shear,
                   (slow + fast) * mean.enthalpy + (fast - slow) * c * speed +
                       entropy * dot(mean.velocity, mean.velocity) / 2 + dot(mean.velocity, shear));
    return Real(0.5) * (inviscid_flux(left, normal) + inviscid_flux(right, normal) - dissipation);
  }

  /// A parabola within c/10 of zero, so that a sonic expansion cannot stand as a shock.
  template <class Real>
  YOKE_INLINE static Real smooth_abs(Real speed, Real c, Real inverse_c) {
    return select(10 * abs(speed) < c, 5 * speed * speed * inverse_c + Real(0.05) * c, abs(speed));
  }
};

}  // namespace yoke::flow
