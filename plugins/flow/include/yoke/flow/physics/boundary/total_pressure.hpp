#pragma once

#include <yoke/flow/physics/boundary/ghost.hpp>

namespace yoke::flow {

/// Isentropic inflow from a reservoir at the given pressure and temperature, along the given velocity or else straight
/// in. Its speed is that at which it has both the reservoir's enthalpy and the invariant of the outgoing sound wave.
template <class Real, int Dim>
YOKE_HOST_DEVICE inline Ghost<Real, Dim> total_pressure_inlet(const Gas<Real>& gas, const Fluid<Real, Dim>& inside,
                                                              const Given<Real, Dim>& reservoir,
                                                              const Vector<Real, Dim>& normal) {
  const Vector<Real, Dim> direction = inflow_direction(reservoir, normal);
  const Real half = (gas.gamma - 1) / 2;
  const Real total_sound_squared = 2 * half * gas.gamma * gas.cv * reservoir.temperature;

  // The speed s solves (still + gain s)^2 + half s^2 = total_sound^2.
  const Real still = inside.sound_speed(gas) + half * dot(inside.velocity, normal);
  const Real gain = -half * dot(direction, normal);
  const Real discriminant = (gain * gain + half) * total_sound_squared - half * still * still;
  const Real drawn = (std::sqrt(maximum<Real>(0, discriminant)) - gain * still) / (gain * gain + half);
  // Once the speed across the face is that of sound, no wave from inside reaches it: the inlet is choked.
  const Real choked = std::sqrt(total_sound_squared / (gain * gain / (half * half) + half));
  const Real speed = maximum<Real>(0, minimum(drawn, choked));

  const Real sound_squared = total_sound_squared - half * speed * speed;
  const Real pressure = reservoir.pressure * std::pow(sound_squared / total_sound_squared, gas.gamma / (2 * half));
  return open_boundary(gas, gas.gamma * pressure / sound_squared, speed * direction, pressure);
}

}  // namespace yoke::flow
