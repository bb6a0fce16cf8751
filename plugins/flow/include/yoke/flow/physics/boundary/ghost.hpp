#pragma once

#include <yoke/flow/physics/gas/gas.hpp>

namespace yoke::flow {

/// What the deck gives at a point of a boundary. Each type reads only its own.
template <class Real, int Dim>
struct Given {
  Real density;
  Vector<Real, Dim> velocity;
  Real pressure;
  Real temperature;
  bool avoids_jumps = false;
  Real mass_flux = 0;  ///< Inwards, through a unit area.
};

/// What a boundary condition makes of the fluid inside it.
template <class Real, int Dim>
struct Ghost {
  State<Real, Dim> outside;  ///< The other side of the Riemann problem.
  State<Real, Dim> on_face;  ///< The state that gradients and the viscous flux see.
  bool is_wall;
};

/// That of the given velocity, or else straight in.
template <class Real, int Dim>
YOKE_HOST_DEVICE inline Vector<Real, Dim> inflow_direction(const Given<Real, Dim>& given,
                                                           const Vector<Real, Dim>& normal) {
  const Real squared_length = dot(given.velocity, given.velocity);
  return squared_length > 0 ? inverse_sqrt(squared_length) * given.velocity : Real(-1) * normal;
}

template <class Real, int Dim>
YOKE_HOST_DEVICE inline Ghost<Real, Dim> open_boundary(const Gas<Real>& gas, Real density,
                                                       const Vector<Real, Dim>& velocity, Real pressure) {
  const State<Real, Dim> state = conserved(gas, density, velocity, pressure);
  return {state, state, false};
}

}  // namespace yoke::flow
