#pragma once

#include "physics/boundary/ghost.hpp"

namespace yoke::flow {

/// Each Riemann invariant along the outward normal comes from the side that its wave travels from.
template <class Real, int Dim>
KOKKOS_INLINE_FUNCTION Ghost<Real, Dim> far_field(const Gas<Real>& gas, const Fluid<Real, Dim>& inside,
                                                  const Given<Real, Dim>& far, const Vector<Real, Dim>& normal) {
  const Real exponent = 2 / (gas.gamma - 1);
  const Real inner_speed = dot(inside.velocity, normal);
  const Real inner_sound = inside.sound_speed(gas);
  const Real far_speed = dot(far.velocity, normal);
  const Real far_sound = std::sqrt(gas.gamma * far.pressure / far.density);
  const bool supersonic = std::abs(far_speed) >= far_sound;
  const bool inflow = inner_speed < 0;

  const Real outgoing = supersonic && inflow ? far_speed + exponent * far_sound : inner_speed + exponent * inner_sound;
  const Real incoming = supersonic && !inflow ? inner_speed - exponent * inner_sound : far_speed - exponent * far_sound;
  const Real speed = (outgoing + incoming) / 2;
  const Real sound = (outgoing - incoming) / (2 * exponent);

  // Entropy and tangential velocity are carried by the flow.
  const Real density = inflow ? far.density * std::pow(sound / far_sound, exponent)
                              : inside.density() * std::pow(sound / inner_sound, exponent);
  const Vector<Real, Dim> velocity =
      inflow ? far.velocity + (speed - far_speed) * normal : inside.velocity + (speed - inner_speed) * normal;
  return open_boundary(gas, density, velocity, density * sound * sound / gas.gamma);
}

}  // namespace yoke::flow
