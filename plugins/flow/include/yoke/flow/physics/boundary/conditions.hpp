#pragma once

#include <yoke/flow/physics/boundary/far_field.hpp>
#include <yoke/flow/physics/boundary/mass_flow.hpp>
#include <yoke/flow/physics/boundary/subsonic.hpp>
#include <yoke/flow/physics/boundary/total_pressure.hpp>
#include <yoke/flow/physics/boundary/walls.hpp>

namespace yoke::flow {

YOKE_INLINE bool is_by_mass_flow(int type) { return type == MassFlowInlet || type == MassFlowOutlet; }

/// From the values of a boundary's keys, in the order of `gas_boundary_types`, and Euler's `boundary_integrands`.
template <class Real, int Dim>
YOKE_INLINE Given<Real, Dim> given_at(int type, const double* values, bool avoids_jumps) {
  const auto value = [&](int k) { return static_cast<Real>(values[k]); };
  const auto velocity = [&](int first) { return gather<Real, Dim>(values + first, 1); };
  const auto integral = [&](int k) { return value(first_boundary_integral + k); };
  switch (type) {
    case AdiabaticWall: return {0, velocity(0), 0, 0};
    case HeatFluxWall: return {0, velocity(1), 0, 0};
    case MassFlowInlet: return {0, velocity(2), 0, value(1), false, value(0) / integral(0)};
    case MassFlowOutlet: return {0, {}, (integral(0) - value(0)) / integral(1), 0};
    case IsothermalWall: return {0, velocity(1), 0, value(0)};
    case FarField:
    case InvariantFarField:
    case SupersonicInlet: return {value(0), velocity(1), value(Dim + 1), 0, avoids_jumps};
    case SubsonicInlet: return {value(0), velocity(1), 0, 0};
    case TotalPressureInlet: return {0, velocity(2), value(0), value(1)};
    case SubsonicOutlet: return {0, {}, value(0), 0};
    default: return {};
  }
}

template <class Real, int Dim>
YOKE_HOST_DEVICE inline Ghost<Real, Dim> make_ghost(int type, const Gas<Real>& gas, const Fluid<Real, Dim>& inside,
                                                    const Given<Real, Dim>& given, const Vector<Real, Dim>& normal) {
  switch (type) {
    case ModelledAdiabaticWall:
    case ModelledIsothermalWall:
    case SlipWall: return slip_wall(inside, normal);
    case MassFlowInlet: return mass_flow_inlet(gas, inside, given, normal);
    case MassFlowOutlet: return mass_flow_outlet(gas, inside, given, normal);
    case HeatFluxWall:
    case AdiabaticWall: return no_slip_wall(gas, inside, given.velocity, inside.pressure, normal);
    case IsothermalWall: return isothermal_wall(gas, inside, given, normal);
    case InvariantFarField:
      if (given.pressure < 2 * inside.pressure) return invariant_far_field(gas, inside, given, normal);
      [[fallthrough]];
    case FarField: return far_field(gas, inside, given, normal);
    case SubsonicInlet: return subsonic_inlet(gas, inside, given, normal);
    case TotalPressureInlet: return total_pressure_inlet(gas, inside, given, normal);
    case SubsonicOutlet: return subsonic_outlet(gas, inside, given, normal);
    case SupersonicInlet: return open_boundary(gas, given.density, given.velocity, given.pressure);
    default: return {inside.state, inside.state, false};
  }
}

}  // namespace yoke::flow
