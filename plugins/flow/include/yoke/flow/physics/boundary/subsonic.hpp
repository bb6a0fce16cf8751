#pragma once

#include <yoke/flow/physics/boundary/ghost.hpp>

// What the deck leaves free comes from the sound wave that leaves the domain, which keeps u + 2 c / (gamma - 1) and
// the entropy. Copying it from inside instead is unstable with Rusanov's flux.
namespace yoke::flow {

template <class Real, int Dim>
YOKE_HOST_DEVICE inline Ghost<Real, Dim> subsonic_inlet(const Gas<Real>& gas, const Fluid<Real, Dim>& inside,
                                                        const Given<Real, Dim>& inlet,
                                                        const Vector<Real, Dim>& normal) {
  const Real sound_ratio =
      1 + (gas.gamma - 1) / 2 * dot(inside.velocity - inlet.velocity, normal) / inside.sound_speed(gas);
  return open_boundary(gas, inlet.density, inlet.velocity,
                       inside.pressure * std::pow(sound_ratio, 2 * gas.gamma / (gas.gamma - 1)));
}

template <class Real, int Dim>
YOKE_HOST_DEVICE inline Ghost<Real, Dim> subsonic_outlet(const Gas<Real>& gas, const Fluid<Real, Dim>& inside,
                                                         const Given<Real, Dim>& outlet,
                                                         const Vector<Real, Dim>& normal) {
  const Real density = inside.density() * std::pow(outlet.pressure / inside.pressure, 1 / gas.gamma);
  const Real sound_drop = inside.sound_speed(gas) - std::sqrt(gas.gamma * outlet.pressure / density);
  return open_boundary(gas, density, inside.velocity + 2 / (gas.gamma - 1) * sound_drop * normal, outlet.pressure);
}

}  // namespace yoke::flow
